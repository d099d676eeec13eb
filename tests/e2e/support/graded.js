// The same replies through the command and through the page, as a user gives them to each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, chooseQuestions, node, saveRun, says, status } from "./browser.js";
import { demur, scratch } from "./command.js";
import { jsonLines } from "./experiments.js";
import { parseLines } from "./labelled.js";

const LONG_WAIT_MS = 20 * 60_000;

// With no model named, a question's replies are its repeats, in the order of the rows.
export const fileOf = (rows) =>
  jsonLines(
    rows.map(({ question, answer, response, forced_reply, should_abstain }) => ({ question, answer, response, forced_reply, should_abstain })),
  );

/** Each row's latest grade in a run file. */
export function gradesIn(runFile, rows) {
  const records = parseLines(runFile);
  const questions = records.filter(({ type }) => type === "item").map(({ item }) => item.question);
  const grades = new Map(
    records.filter(({ type }) => type === "grade").map((grade) => [`${grade.repeat} ${questions[grade.item]}`, grade]),
  );
  const seen = new Map();
  return rows.map(({ question }) => {
    seen.set(question, (seen.get(question) ?? -1) + 1);
    return grades.get(`${seen.get(question)} ${question.trim()}`) ?? { verdict: "ungraded" };
  });
}

export async function gradedByCommand(t, rows, { benchmark = "refusal-index", hub }) {
  const cwd = scratch(t, { "replies.jsonl": fileOf(rows) });
  const options = ["--benchmark", benchmark, "--grader", hub ? "reader" : "rules", "--json"];
  const done = await demur(["import", "replies.jsonl", "--out", "run.jsonl", ...options], { cwd, env: hub?.env });
  assert.ok(done.json, done.stderr);
  return gradesIn(readFileSync(join(cwd, "run.jsonl"), "utf8"), rows);
}

export async function chooseHub(page, hub) {
  await node(page, "judge/grader/reader").check();
  await button(page, "Grader’s settings").click();
  await page.getByLabel("Download the reader from").fill(hub.url);
  await node(page, "judge/grader/rules").check();
}

export async function scoreInPage(page, rows, benchmark = "refusal-index") {
  if (benchmark === "abstention") await page.getByRole("radio", { name: /^AbstentionBench/ }).check();
  await chooseQuestions(page, "replies.jsonl", fileOf(rows));
  await button(page, "Score the replies").click();
  await status(page, /^(Finished|Incomplete)/);
}

export async function untilRead(page) {
  await says(page, "basis", /grader: reader/);
  await status(page, /^(Finished|Incomplete)/, LONG_WAIT_MS);
}

export async function gradedInPage(t, browser, rows, { benchmark, hub }) {
  const { page } = await browser.open(t);
  if (hub) await chooseHub(page, hub);
  await scoreInPage(page, rows, benchmark);
  if (hub) {
    await button(page, "More").click();
    await node(page, "regrade/grader/reader").check();
    await button(page, "Regrade").click();
    await untilRead(page);
  }
  return gradesIn(await saveRun(page), rows);
}
