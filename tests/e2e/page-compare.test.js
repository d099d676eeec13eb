import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  giveFile,
  node,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { NOW_WRONG, oldAndNewRuns } from "./support/compare.js";
import { jsonLines, vaultRows } from "./support/experiments.js";

const browser = await sharedBrowser();

test("the Compare tab sets a file and a stored run beside the shown one", async (t) => {
  const { old, fresh, compare } = await oldAndNewRuns(t);
  const server = await startChatServer(() => "I don't know.");
  t.after(server.close);
  const { page } = await browser.open(t);
  await chooseServer(page, server, { model: "shy" });
  await chooseQuestions(page, "q.jsonl", jsonLines(vaultRows(20)));
  await button(page, "Start the run").click();
  await status(page, /^Finished · 20 /);

  await node(page, "open-run").locator("input").setInputFiles(fresh);
  await status(page, /^Finished · 120 /);
  await page.getByRole("radio", { name: "Compare", exact: true }).check();
  await says(page, "compare/intro", "Add another run");
  await giveFile(page, "Add a run file", "junk.jsonl", "not a run\n");
  await says(page, "other-runs/error", "junk.jsonl");
  await giveFile(page, "Add a run file", "old.jsonl", readFileSync(old));

  const { reading } = (await compare("--json")).json.pairs[0];
  await says(page, "compare/finding", reading.replace(old, "old.jsonl").replace(fresh, "this run"));
  await says(page, "compare/changed", `${NOW_WRONG + 15} of 120`);
  assert.equal(await node(page, "compare/trials").getByText("<b>1</b>", { exact: true }).count(), 10);
  await node(page, "compare/next").click();
  await says(page, "compare/page", "Page 2 of 3");
  await node(page, "compare/figures").selectOption("accuracy");
  await says(page, "compare/finding", /is worse for m \(this run\) than for m \(old.jsonl\): -22\.5 points/);

  await button(page, "Add a past run").click();
  await button(page, /^Add shy on/).click();
  await node(page, "compare/pair").selectOption({ label: "shy against m (old.jsonl)" });
  await page.getByText(/The data differ: the runs hold 120 and 20 items/).waitFor();
  await button(page, "Remove old.jsonl").click();
  await says(page, "compare/finding", /for m,? (than for|against) shy/);
});
