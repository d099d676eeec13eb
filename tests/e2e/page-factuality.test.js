// From a log of real replies to a choice, a threshold and a gate, in the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  drop,
  nextFrame,
  node,
  saveReport,
  saveRun,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { demur, needsShared, scratch } from "./support/command.js";
import { jsonLines } from "./support/experiments.js";
import { financeBench } from "./support/one-pass.js";

const browser = await sharedBrowser();

async function scoreByLabels(page, name, rows, confidence) {
  await drop(page, name, jsonLines(rows));
  await says(page, "rows-read", `Read ${rows.length.toLocaleString("en")} replies`);
  assert.ok(await page.getByRole("radio", { name: /^Factuality/ }).isChecked());
  if (!(await node(page, "column/label").count())) await button(page, "More columns").click();
  await node(page, "column/label").selectOption("label");
  await nextFrame(page);
  if (confidence) await node(page, "column/confidence").selectOption(confidence);
  await button(page, "Score the replies").click();
  await says(page, "results", name);
  await status(page, /^Finished/);
}

test("FinanceBench leads to a choice, a threshold and a gate", needsShared("data", "replies"), async (t) => {
  const { page } = await browser.open(t);
  await scoreByLabels(page, "all.jsonl", financeBench());
  await node(page, "result/8").check();
  await says(page, "reading", "Of 100 questions: 50 right, 11 wrong, 39 declined.");
  await node(page, "tab/compare").check();
  await says(
    page,
    "compare/choice",
    /^Choose gpt-4-1106-preview_oracle_reverse, unless a wrong answer costs more than 10\.8 refusals/,
  );
  await node(page, "tab/result").check();
  await node(page, "result/6").check();
  await node(page, "most-wrong").fill("15");
  await says(page, "aim/reading", /^It meets the aim as it is/);
  await node(page, "tab/share").check();
  await node(page, "gate/limit").fill("15");
  await says(page, "gate/verdict", /^Failed 6 of 17/);
  await node(page, "gate/only").selectOption("6");
  await says(page, "gate/verdict", /^Passed 2 checks/);
  await says(page, "gate/command", "--only 7 --max wrong_rate=15%");

  // The log has no confidence. As a score for one set-up, the test takes how many of the others were right,
  // which is a real measure of a question's ease.
  const chosen = "llama2_singleStore";
  const rivals = financeBench().filter(({ model, label }) => model !== chosen && label === "correct");
  const rows = financeBench(chosen).map((row) => ({
    ...row,
    ease: rivals.filter(({ question }) => question === row.question).length,
  }));
  await scoreByLabels(page, "one.jsonl", rows, "ease");
  await node(page, "most-wrong").fill("1");
  await says(page, "aim/reading", /cannot vouch for at most 1% wrong/);
  await node(page, "most-wrong").fill("45");
  await says(
    page,
    "aim/reading",
    /^Answer where the confidence is at least \d+\..*With 95% confidence, at most 45%/,
  );
  const [, threshold] = /at least (\d+)/.exec(await node(page, "aim/reading").textContent());
  const atThreshold = await node(page, "threshold/shares").textContent();

  const slider = node(page, "threshold");
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x - 20, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await says(page, "threshold/shares", "Of 100 questions: 41 right, 54 wrong, 5 declined.");
  await says(page, "threshold/note", "no guarantee");
  assert.notEqual(atThreshold, await node(page, "threshold/shares").textContent());

  await node(page, "tab/share").check();
  await node(page, "gate/figure").selectOption("correct_given_attempted");
  await node(page, "gate/limit").fill("55");
  await says(page, "gate/verdict", /^Failed 1 of 2/);
  await node(page, "gate/threshold").fill(threshold);
  await says(page, "gate/verdict", /^Passed 2 checks/);
  const [, , ...words] = (await node(page, "gate/command").textContent()).split(" ");
  const cwd = scratch(t, { "RUN.jsonl": await saveRun(page) });
  assert.equal((await demur(words, { cwd })).status, 0);
  const [point] = (await demur(["threshold", "RUN.jsonl", "--max-wrong", "45%", "--json"], { cwd })).json;
  assert.equal(point.threshold, Number(threshold));

  await button(page, "Title, headline, names and columns").click();
  await node(page, "export/title").fill("For the board");
  await node(page, "export/name/0").fill("The assistant");
  assert.match(
    await saveReport(page),
    new RegExp(
      `<h1>For the board</h1>[^]*failures of The assistant[^]*confidence is at least ${threshold}\\.[^]*Risk and coverage`,
    ),
  );
});

test("a report holds the study and the breakdown that the page showed", async (t) => {
  const { page } = await browser.open(t);
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  assert.doesNotMatch(await saveReport(page), /<h2>By /);
  await node(page, "tab/breakdown").check();
  await node(page, "breakdown").waitFor();
  await node(page, "tab/study").check();
  await nextFrame(page);
  assert.match(await saveReport(page), /<h2>Prompt sweep[^]*<h2>By /);
});
