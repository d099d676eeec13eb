// The same replies through the command and through the page, as a user gives them to each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, chooseQuestions, node, saveRun, status, unfold } from "./browser.js";
import { demur, scratch } from "./command.js";
import { jsonLines } from "./experiments.js";
import { parseLines } from "./labelled.js";

const LONG_WAIT_MS = 20 * 60_000;

// A question's first reply is model 0's, its second model 1's, and so on. As repeats of one model, the replies
// past the usual number would be left aside.
function withModels(rows) {
  const seen = new Map();
  return rows.map(({ question, answer, response, forced_reply, should_abstain }) => {
    seen.set(question, (seen.get(question) ?? -1) + 1);
    return { question, answer, response, forced_reply, should_abstain, model: `${seen.get(question)}` };
  });
}

export const fileOf = (rows) => jsonLines(withModels(rows));

/** Each row's latest grade in a run file. */
export function gradesIn(runFile, rows) {
  const records = parseLines(runFile);
  const questions = records.filter(({ type }) => type === "item").map(({ item }) => item.question);
  const grades = new Map(
    records
      .filter(({ type }) => type === "grade")
      .map((grade) => [`${grade.model} ${questions[grade.item]}`, grade]),
  );
  return withModels(rows).map(({ question, response, model }) => {
    const grade = grades.get(`${model} ${question.trim()}`);
    assert.ok(grade || response.trim() === "", "a reply has no grade");
    return grade ?? { verdict: "ungraded" };
  });
}

export async function gradedByCommand(t, rows, { benchmark = "refusal-index", hub }) {
  const cwd = scratch(t, { "replies.jsonl": fileOf(rows) });
  const options = ["--benchmark", benchmark, "--grader", hub ? "reader" : "rules", "--json"];
  const done = await demur(["import", "replies.jsonl", "--out", "run.jsonl", ...options], {
    cwd,
    env: hub?.env,
  });
  assert.ok(done.json, done.stderr);
  return gradesIn(readFileSync(join(cwd, "run.jsonl"), "utf8"), rows);
}

export async function chooseReader(page, hub) {
  await unfold(page, "more");
  await node(page, "judge/grader/reader").check();
  await button(page, "Grader’s settings").click();
  await page.getByLabel("Download the reader from").fill(hub.url);
}

export async function scoreInPage(page, rows, benchmark = "refusal-index") {
  if (benchmark === "abstention") await page.getByRole("radio", { name: /^AbstentionBench/ }).check();
  await chooseQuestions(page, "replies.jsonl", fileOf(rows));
  await button(page, "Score the replies").click();
  await status(page, /^(Finished|Incomplete)/);
}

export async function untilRead(page) {
  await node(page, "basis")
    .filter({ hasText: /grader: reader/ })
    .waitFor({ timeout: LONG_WAIT_MS });
  await status(page, /^(Finished|Incomplete)/);
}

export async function gradedInPage(t, browser, rows, { benchmark, hub }) {
  const { page } = await browser.open(t);
  if (hub) await chooseReader(page, hub);
  await scoreInPage(page, rows, benchmark);
  if (hub) await untilRead(page);
  return gradesIn(await saveRun(page), rows);
}
