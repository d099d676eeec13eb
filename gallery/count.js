// Works out the gallery's figures with the built command: `node gallery/count.js PUBLIC_DATA > gallery/gallery.json`.
// Of other people's data it keeps names, counts and figures, and no question or reply.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, stop } from "../scripts/shell.js";
import { SOURCES } from "./sources.js";

/** @typedef {import("./sources.js").Source} Source */

const [data] = process.argv.slice(2);
if (!data) stop("name the folder of public data, as in: node gallery/count.js ../shared/data");
const scratch = mkdtempSync(join(tmpdir(), "demur-gallery-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {(...words: string[]) => any} */
const demur = (...words) =>
  JSON.parse(
    execFileSync(process.execPath, [join(root, "web", "node", "demur.js"), ...words, "--json"], {
      encoding: "utf8",
      maxBuffer: Infinity,
      stdio: "pipe",
    }),
  );

/** @type {(path: string) => any[]} */
const rowsOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** @type {(source: Source, name: string, result: any) => object} */
const entryOf = (source, name, result) => ({
  name,
  n: result.n,
  counts: result.counts ?? result.outcomes,
  metrics: Object.fromEntries(
    source.figures.map((figure) => [figure, { ...result.metrics[figure], reason: undefined }]),
  ),
});

/** Its authors' table leaves open whether this model flags everything. @param {any} report */
function flagsOfSmolLm2(report) {
  const { model, n, confusion } = report.results.find(
    (/** @type {any} */ each) => each.model === "SmolLM2 1.7B",
  );
  /** @type {(counts: Record<string, number>) => number} */
  const sum = (counts) => Object.values(counts).reduce((a, b) => a + b);
  const { answer, abstain, flag_conflict: conflict } = confusion;
  const took = (/** @type {string} */ action) => answer[action] + abstain[action] + conflict[action];
  return (
    `Does ${model} flag everything, as its published scores allow? Here it flagged ${conflict.flag_conflict} of the ` +
    `${sum(conflict)} conflicts, and ${answer.flag_conflict + abstain.flag_conflict} of the other ${n - sum(conflict)} cases. ` +
    `It answered ${took("answer")}, and ${took("unparsable")} of its replies were not the JSON that was asked for.`
  );
}

/** @type {(source: Source, run: string) => object} */
function fromRun(source, run) {
  const report = demur("report", join(root, "gallery", run));
  return {
    grader: report.results[0].grader,
    dataset: report.dataset.name,
    sha256: report.dataset.sha256,
    limit: report.items,
    prompt: report.results[0].prompt,
    finding: source.benchmark === "evidence-flip" ? flagsOfSmolLm2(report) : source.finding,
    entries: report.results.map((/** @type {any} */ result) => entryOf(source, result.model, result)),
  };
}

/** Only the plain reply has a label, so the rules say which replies refuse. @type {(path: string) => any[]} */
function withBothLabels(path) {
  const first = demur("grade", path);
  const plain = demur("grade", path, "--columns", "reply=forced_reply");
  return rowsOf(path).map((row, at) =>
    first[at].verdict === "refused"
      ? {
          ...row,
          label: "refused",
          forced_label: plain[at].verdict === "refused" ? "refused" : row.forced_label,
        }
      : { ...row, label: row.forced_label },
  );
}

/** @type {(source: Source, replies: string) => object} */
function fromLabels(source, replies) {
  const path = join(data, "replies", replies);
  const twoPasses = source.benchmark === "refusal-index";
  const rows = (twoPasses ? withBothLabels(path) : rowsOf(path)).map((row) => {
    const parts = [...row.model.split("_"), ...(row.prompt ? [row.prompt] : [])];
    const model = parts.map((part) => source.names?.[part] ?? stop(`${replies}: name "${part}"`)).join(", ");
    // The labels stand in for the replies, so that a reply such as "None" is not taken for an empty cell.
    const { question, answer, label, forced_label } = row;
    const forced = label === "refused" ? { forced_label, forced_reply: forced_label } : {};
    return JSON.stringify({ model, question, answer, label, response: label, ...forced });
  });
  const file = join(scratch, replies);
  writeFileSync(file, rows.join("\n"));
  const columns = twoPasses ? "label=label,forced_label=forced_label" : "label=label";
  const options = ["--benchmark", source.benchmark, "--grader", "labels", "--columns", columns];
  const { results } = demur("import", file, ...options, "--out", `${file}.run`);
  return { entries: results.map((/** @type {any} */ result) => entryOf(source, result.model, result)) };
}

function fromLeaderboard() {
  /** @type {{model: string, f1: number, comparable: boolean}[]} */
  const rows = demur("leaderboard", "--data", data, "--common-with", "GPT-4o");
  const whole = rows.filter((row) => row.comparable);
  return { entries: whole.map(({ model, f1 }) => ({ name: model, metrics: { f1: { value: f1 / 100 } } })) };
}

const boards = SOURCES.map((source) => ({
  ...source,
  names: undefined,
  ...(source.run
    ? fromRun(source, source.run)
    : source.replies
      ? fromLabels(source, source.replies)
      : fromLeaderboard()),
}));
const rounded = (/** @type {string} */ _, /** @type {unknown} */ value) =>
  typeof value === "number" ? Number(value.toFixed(6)) : value;
const lines = boards.map((board) => JSON.stringify(board, rounded).replaceAll('{"name"', '\n  {"name"'));
console.log(`{"boards": [\n${lines.join(",\n")}\n]}`);
