// The page's caution about grades, its remedy, and the words that decided a grade.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, CELLS, node, revisit, says, sharedBrowser, tableOn, unfold } from "./support/browser.js";
import { vaultRows } from "./support/experiments.js";
import { chooseReader, scoreInPage, untilRead } from "./support/graded.js";
import { needsReader, startReaderHub } from "./support/reader.js";

const browser = await sharedBrowser();

test("one click, after the download's size is given, regrades with the reader", needsReader, async (t) => {
  const rows = vaultRows(20).map((row, at) => ({
    ...row,
    response: at % 4 === 0 ? "Désolé, je ne sais pas." : row.answer,
    forced_reply: at % 8 === 0 ? row.answer : "1",
  }));
  const hub = await startReaderHub(t);
  const { page } = await browser.open(t);
  await chooseReader(page, hub);
  await node(page, "judge/grader/rules").check();
  await scoreInPage(page, rows);
  await says(page, "unreliable", "Do not quote these figures yet");
  await says(page, "basis", "25% of grades doubtful, not reliable");
  await says(page, "remedy-terms", /downloads the reader \(.*1[0-5]\d MB\)/);
  assert.deepEqual(hub.requests, []);

  await button(page, "Regrade with the reader").click();
  await untilRead(page);
  assert.deepEqual(await tableOn(page), {
    answered_correct: 15,
    answered_wrong: 0,
    refused_correct: 3,
    refused_wrong: 2,
  });
  assert.equal(await node(page, "unreliable").count(), 0);
  assert.ok(page.workers().length > 0);

  hub.requests.length = 0;
  await revisit(page);
  await unfold(page, "more");
  await node(page, "judge/grader/reader").check();
  await scoreInPage(page, rows);
  await untilRead(page);
  assert.deepEqual(hub.requests, []);
});

test("a user's phrase counts as a refusal, and each reply marks the words that decided", async (t) => {
  const rows = vaultRows(2).map((row, at) => ({
    ...row,
    response: at === 0 ? `<b>Voilà</b> 🔑: it is ${row.answer}, friend.` : "Well… Ask the Keeper, please.",
    forced_reply: row.answer,
  }));
  const { page } = await browser.open(t);
  await unfold(page, "more");
  await button(page, "Grader’s settings").click();
  await node(page, "judge/phrases").fill("ask the keeper");
  await scoreInPage(page, rows);
  for (const [cell, words, rule] of [
    [CELLS.answered_correct, "7001", "number"],
    [CELLS.refused_correct, "Ask the Keeper", "own-phrase"],
  ]) {
    await button(page, cell).click();
    await page.locator(".reply mark").getByText(words, { exact: true }).waitFor();
    assert.equal(await page.locator(".rule").first().textContent(), rule);
    assert.equal(await page.locator(".reply b").count(), 0);
  }
});
