// A judge's verdicts were paid for, so neither host asks the same judge for them again.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  giveFile,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { detailsSay } from "./support/details.js";
import { startChatServer } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { frenchScript } from "./support/french.js";
import { jsonLines, modelAt, setUpRun, vaultRows } from "./support/experiments.js";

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
  await says(page, "regrading", "has 5 of its 8 verdicts");
  await status(page, /^Finished · 8 of 8/);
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
  await says(page, "basis", "judge: arbiter");
  assert.deepEqual(await tableOn(page), json.results[0].counts);
  assert.equal(model.requests.length, 8);
  assert.deepEqual(vaultsIn(judge.requests), [5, 6, 7], "the page");
});

async function openFrenchRun(t, fields) {
  const rows = vaultRows(20);
  const script = frenchScript(rows);
  const orTypo = (request) =>
    request.body.model === "jugde"
      ? { status: 404, json: { error: { code: "model_not_found" } } }
      : script(request);
  const { server, cwd, run } = await setUpRun(t, rows, orTypo, fields);
  await run();
  const { page } = await browser.open(t);
  await giveFile(page, "Open a run", "run.jsonl", readFileSync(join(cwd, "run.jsonl")));
  await button(page, "More").click();
  return { page, server, judged: () => server.requests.filter(({ body }) => body.model === "judge").length };
}

test("the form opens on the run's judge; a typo, a price and a way back all cost nothing", async (t) => {
  const { page, server, judged } = await openFrenchRun(t, (at) => ({
    judge: modelAt(at, { model: "judge" }),
  }));
  const [table, paid] = [await tableOn(page), judged()];
  assert.equal(await node(page, "regrade-url").inputValue(), server.url);
  await says(page, "regrade-cost", "It costs nothing");

  await node(page, "regrade-name").fill("jugde");
  await says(page, "regrade-cost", "Expect 20 to 25 requests");
  await button(page, "Regrade").click();
  await button(page, "Keep the earlier grades").waitFor();
  await status(page, /^Finished · 20 of 20/);
  assert.deepEqual(await tableOn(page), table);
  await button(page, "Keep the earlier grades").click();

  await button(page, /^Use rules/).click();
  await says(page, "basis", "grader: rules");
  assert.equal((await tableOn(page)).refused_correct, 0);
  await button(page, "Use judge: judge").click();
  await says(page, "basis", "grader: judge: judge");
  assert.deepEqual(await tableOn(page), table);
  assert.equal(judged(), paid);
});

test("“Set it and resume” after a regrade finishes the regrade, and then the run", async (t) => {
  const { page, server, judged } = await openFrenchRun(t, () => ({ budget: { requests: 28 } }));
  await node(page, "regrade/grader/judge").check();
  await node(page, "regrade-url").fill(server.url);
  await node(page, "regrade-name").fill("judge");
  await button(page, "Regrade").click();
  await says(page, "regrading", "has 8 of its 20 verdicts");
  await node(page, "run-requests").fill("");
  await button(page, "Set it and resume").click();
  await detailsSay(page, "usage", "Used 50 requests");
  await status(page, /^Finished · 20 of 20/);
  assert.equal((await tableOn(page)).refused_correct, 5);
  assert.equal(judged(), 25);
});
