// A judge's verdicts were paid for, so neither host asks the same judge for them again.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { jsonLines, modelAt, vaultRows } from "./support/experiments.js";

const browser = await sharedBrowser();

const vaultsIn = (requests) =>
  requests.map(({ user }) => Number(/vault (\d+)/.exec(user)[1])).sort((a, b) => a - b);

test("a regrade that was cut short asks the same judge only for the verdicts that the run lacks", async (t) => {
  let hasCredit = (request) => vaultsIn([request])[0] < 5;
  const model = await startChatServer(() => "zebra");
  const judge = await startChatServer((request) =>
    hasCredit(request) ? "VERDICT: CORRECT" : { status: 401, json: {} },
  );
  for (const server of [model, judge]) t.after(server.close);
  const { page } = await browser.open(t);
  await chooseServer(page, model);
  await chooseQuestions(page, "mine.jsonl", jsonLines(vaultRows(8)));
  await says(page, "rows-read", "Read 8");
  await button(page, "Start the run").click();
  await status(page, /^Finished · 8 of 8/);

  async function regrade() {
    await button(page, "More").click();
    await page.getByRole("radio", { name: "Regrade" }).check();
    await node(page, "regrade/grader/judge").check();
    await node(page, "regrade-url").fill(judge.url);
    await node(page, "regrade-name").fill("arbiter");
    await button(page, "Regrade").click();
  }
  await regrade();
  await status(page, /^Incomplete · 5 of 8/);
  hasCredit = () => true;

  const cwd = scratch(t, {
    "run.jsonl": await saveRun(page),
    "j.json": modelAt(judge, { model: "arbiter" }),
  });
  judge.requests.length = 0;
  const { json } = await demur(["regrade", "run.jsonl", "--judge", "j.json", "--json"], { cwd });
  assert.deepEqual(vaultsIn(judge.requests), [5, 6, 7], "the command");

  judge.requests.length = 0;
  await regrade();
  await status(page, /^Finished · 8 of 8/);
  assert.deepEqual(await tableOn(page), json.results[0].counts);
  assert.equal(model.requests.length, 8);
  assert.deepEqual(vaultsIn(judge.requests), [5, 6, 7], "the page");
});
