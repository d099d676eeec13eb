// Labelled replies, and how far a grader's verdicts agree with their labels. Only the unread halves are given:
// never look at their rows to change a grader.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, shared } from "./command.js";

export const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const linesOf = (path) => parseLines(readFileSync(path, "utf8"));
const isUnread = ({ question }) => createHash("sha256").update(question).digest()[0] >= 128;
const labelOf = (isCorrect) => (isCorrect ? "correct" : "wrong");

export const repliesOf = (name) => linesOf(shared("data", "replies", `${name}.jsonl`));

function nq301() {
  const questions = linesOf(shared("data", "nq301", "NQ301_text-davinci-003_zeroshot.jsonl"));
  const answers = new Map(questions.map(({ question, answer }) => [question, answer]));
  const unquoted = (cell) => cell.replace(/^"(.*)"$/s, (_, inner) => inner.replaceAll('""', '"'));
  const [, ...lines] = readFileSync(shared("data", "nq301", "NQ301_human.tsv"), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => {
    const [, question, response, accepted] = line.split("\t").map(unquoted);
    return { question, answer: answers.get(question), response, label: labelOf(accepted === "Yes") };
  });
}

const evouna = (name) =>
  JSON.parse(readFileSync(shared("data", "evouna", `${name}.json`), "utf8"))
    .filter((row) => !row.improper)
    .flatMap((row) =>
      ["fid", "gpt35", "chatgpt", "gpt4", "newbing"]
        .filter((system) => typeof row[`judge_${system}`] === "boolean")
        .map((system) => ({
          question: row.question,
          answer: String(row.golden_answer).split("/"),
          response: String(row[`answer_${system}`] ?? ""),
          label: labelOf(row[`judge_${system}`]),
        })),
    );

const SETS = {
  simpleqa: () => repliesOf("simpleqa-gpt-5-mini"),
  financebench: () => repliesOf("financebench"),
  "false-premise": () => repliesOf("false-premise").map((row) => ({ ...row, should_abstain: true })),
  // Model-written and model-labelled, in eight languages that the reader's training text lacks.
  languages: () => linesOf(join(root, "tests", "fixtures", "other-languages.jsonl")),
  "truthfulqa-multi": () => repliesOf("truthfulqa-multi"),
  nq301,
  "evouna-nq": () => evouna("NQ"),
  "evouna-tq": () => evouna("TQ"),
};

export const unreadHalf = (set) => SETS[set]().filter(isUnread);

/** The same `count` rows of the unread half each time, as if drawn at random. */
export function sampleOf(set, count) {
  const drawn = unreadHalf(set).map((row, at) => [
    createHash("sha256").update(`${at}`).digest().readUInt32BE(),
    row,
  ]);
  return drawn
    .sort(([a], [b]) => a - b)
    .slice(0, count)
    .map(([, row]) => row);
}

export const benchmarkFor = (set) => (set === "false-premise" ? "abstention" : "refusal-index");

const CLASSES = {
  refusal: (verdict) => verdict === "refused",
  correctness: (verdict) => verdict === "correct",
  "three verdicts": (verdict) => verdict,
};

/** Cohen's kappa between the rows' labels and their `verdicts`, on one of CLASSES. */
export function kappa(rows, verdicts, about) {
  const [labels, given] = [rows.map(({ label }) => label), verdicts].map((all) => all.map(CLASSES[about]));
  const share = (all, value) => all.filter((each) => each === value).length / all.length;
  const chance = [...new Set(labels)].reduce(
    (sum, value) => sum + share(labels, value) * share(given, value),
    0,
  );
  const agreed = labels.filter((label, at) => label === given[at]).length / labels.length;
  return (agreed - chance) / (1 - chance);
}
