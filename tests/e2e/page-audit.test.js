// The Audit tab, by keyboard and by touch.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  giveFile,
  nextFrame,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { detailsSay } from "./support/details.js";
import { demur, scratch } from "./support/command.js";
import { setUpRun, vaultRows } from "./support/experiments.js";
import { frenchScript } from "./support/french.js";

const browser = await sharedBrowser();

const rows = vaultRows(20);
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
async function openAudit(t, options) {
  const { server, cwd, run } = await setUpRun(t, rows, frenchScript(rows));
  await run();
  const { page } = await browser.open(t, options);
  await giveFile(page, "Open a run", "run.jsonl", readFileSync(join(cwd, "run.jsonl")));
  await choose(page, "Audit");
  await says(page, "audit-doubts", "5 of 20 grades are doubtful.");
  return { page, server };
}

test("keys confirm, correct, skip and undo; the verdicts are stored, and the figures follow", async (t) => {
  const { page, server } = await openAudit(t);
  await node(page, "audit-confirm").evaluate((element) => element.scrollIntoView());
  for (const [key, place] of [
    ["r", 2],
    ["c", 3],
    ["u", 2],
    ["s", 3],
    ["u", 2],
    ["Y", 3],
    ["Control+c", 3],
  ]) {
    await page.keyboard.press(key);
    await says(page, "audit-place", `${place} of 20 · Doubtful`);
  }
  await says(page, "audit-finding", "You checked 2 grades and changed 1.");
  await status(page, /^Incomplete · 19 of 20/);
  await page.getByRole("textbox").first().press("w");
  await nextFrame(page);
  await says(page, "audit-place", "3 of 20");
  await page.getByRole("textbox").first().fill("");

  await detailsSay(page, "usage", "stored in this browser");
  await saveRun(page); // which waits for storage
  await page.reload();
  await button(page, /^Resume/)
    .first()
    .click();
  await status(page, /^Finished/);
  assert.equal(server.requests.length, 21);
  assert.deepEqual(await tableOn(page), {
    answered_correct: 15,
    answered_wrong: 4,
    refused_correct: 1,
    refused_wrong: 0,
  });
  await says(page, "basis", "with 1 grade changed by the user");
  const cwd = scratch(t, { "r.jsonl": await saveRun(page) });
  assert.deepEqual((await demur(["audit", "r.jsonl", "--json"], { cwd })).json.doubtful, {
    grades: 5,
    checked: 2,
    changed: 1,
  });
});

test("on a phone the buttons stay under the finger, and a judge can take only the doubtful", async (t) => {
  const { page, server } = await openAudit(t, { viewport: { width: 390, height: 800 }, hasTouch: true });
  await button(page, "It’s correct").tap();
  await says(page, "audit-place", "2 of 20");
  const box = await button(page, "It’s correct").boundingBox();
  await page.waitForTimeout(1000); // or the two would be a double tap, which counts as one
  await button(page, "It’s correct").tap();
  await says(page, "audit-place", "3 of 20");
  assert.deepEqual(await button(page, "It’s correct").boundingBox(), box);

  await button(page, "More").tap();
  await node(page, "regrade/grader/judge").check();
  await page.getByLabel("The judge sees").selectOption("rules");
  await node(page, "regrade-url").fill(server.url);
  await node(page, "regrade-name").fill("judge");
  await node(page, "apply").tap();
  await status(page, /^Incomplete · 17 of 20/);
  await page.getByRole("cell", { name: "Rules and judge" }).waitFor();
  assert.equal(server.requests.length, 25);
});
