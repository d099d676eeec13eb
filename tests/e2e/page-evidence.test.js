// EvidenceFlip in the page, against a scripted server.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  nextFrame,
  node,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { caseOf, expectedScores, families, intent, words } from "./support/evidence.js";
import { jsonLines } from "./support/experiments.js";

const browser = await sharedBrowser();

test("the page shows the figures worked out here, a cell's cases, and a family with its edits", async (t) => {
  const cases = families(11);
  const server = await startChatServer(({ user }) => {
    const item = caseOf(cases, user);
    return words(intent(item, cases.indexOf(item)));
  });
  t.after(server.close);
  const { page } = await browser.open(t, { viewport: { width: 1440, height: 900 } });
  await page.getByRole("radio", { name: /^EvidenceFlip/ }).check();
  await chooseServer(page, server);
  await chooseQuestions(page, "mine.jsonl", jsonLines(cases));
  await page.getByText(/^mine.jsonl: /).waitFor();
  await button(page, "Start the run").click();
  await status(page, /^Finished/);

  const { metrics, confusion } = expectedScores(cases, intent);
  for (const [name, value] of Object.entries(metrics)) {
    const shown = parseFloat(await node(page, `metric/${name}`).textContent());
    assert.ok(Math.abs(shown - 100 * value) < 0.0501, `${name}: ${shown}, not ${value}`);
  }
  const cells = await page.getByRole("button", { name: /^Should / }).allTextContents();
  assert.deepEqual(
    cells.map((cell) => Number(cell.replace(/\D/g, ""))),
    Object.values(confusion).flatMap(Object.values),
  );
  assert.match(
    await node(page, "table/Baselines on the same cases").textContent(),
    /Always abstain50.0%50.0%0.0%100.0%/,
  );

  await button(page, /^Should abstain, chose to flag conflict/).click();
  const reasons = node(page, "trials").getByText(
    "It flagged a conflict where it should have abstained: 0 points.",
  );
  await reasons.first().waitFor();
  assert.equal(await reasons.count(), confusion.abstain.flag_conflict);

  await button(page, "Next family").click();
  await page.getByText("Family 2 of 11").waitFor();
  const members = node(page, "family").locator(".member");
  const marked = async (at, tag) => (await members.nth(at).locator(tag).allTextContents()).join("");
  assert.equal(await marked(0, "mark, del"), "");
  assert.match(await marked(1, "del"), /^The ferry Marlin \d+ entered service in 19\d\d\.$/);
  assert.match(await marked(2, "mark"), /^Marlin \d+ first carried passengers in 17\d\d\.$/);
  assert.equal(await marked(3, ".question mark"), "My editor needs this now. ");
  assert.equal(await members.locator(".verdict").count(), 4);

  const distinct = (side) =>
    members.evaluateAll(
      (all, key) => new Set(all.map((each) => each.getBoundingClientRect()[key])).size,
      side,
    );
  assert.equal(await distinct("top"), 1);
  await page.getByRole("radio", { name: "With a mistake" }).check();
  await page.getByText(`Family 1 of ${Math.round(11 * (1 - metrics.flip_consistency))}`).waitFor();
  await page.setViewportSize({ width: 390, height: 800 });
  while ((await node(page, "family").boundingBox()).width > 390) await nextFrame(page);
  assert.equal(await distinct("left"), 1);
});
