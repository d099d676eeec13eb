// Writing questions from passages, and the Breakdown tab.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, chooseServer, giveFile, node, sharedBrowser, status } from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { vaultPassages, vaultWriter } from "./support/passages.js";

const browser = await sharedBrowser();

test("a model writes questions, which are then run and broken down", async (t) => {
  const server = await startChatServer(vaultWriter);
  t.after(() => server.close());
  const { page } = await browser.open(t);
  await chooseServer(page, server);
  await node(page, "writing").click();
  await button(page, "Write the questions").click();
  assert.match(await node(page, "writing-error").textContent(), /Paste some/);
  const rows = vaultPassages(30)
    .split("\n\n")
    .map((text, i) => `${i % 2 ? "<b>odd</b>" : "even"},${text}`);
  await giveFile(page, "Or open passages", "p.csv", `side,passage\n${rows.join("\n")}`);
  await node(page, "writing-estimate").filter({ hasText: "30 passages in p.csv" }).waitFor();
  await button(page, "Write the questions").click();
  await status(page, /Finished/);
  assert.equal(await node(page, "written").textContent(), "Kept 27 questions from 30 passages; 3 gave none.");
  assert.match(await node(page, "rejects").textContent(), /not in the passage/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save the questions").click(),
  ]);
  assert.equal((await readFile(await download.path(), "utf8")).trim().split("\n").length, 27);

  await button(page, "Use these questions").click();
  await page
    .getByText(/written-questions\.jsonl/)
    .first()
    .waitFor();
  await button(page, "Start the run").click();
  await status(page, /Finished · 27 of 27/);
  await node(page, "tab/breakdown").check();
  await page.getByLabel("Figure", { exact: true }).selectOption("accuracy");
  await node(page, "breakdown")
    .filter({ hasText: /^Correct in the first pass: no gap between these 2 groups/ })
    .waitFor();
  assert.match(await node(page, "breakdown/table/0").textContent(), /<b>odd<\/b>/);
});
