// Judges as they really write, a user's own prompt, and a judge that cannot be read.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, needsShared, shared } from "./support/command.js";
import { modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { gradesIn } from "./support/graded.js";

const vaultIn = (text) => Number(/vault (\d+)/.exec(text)[1]);
const asJudge = (judge) => (request) =>
  request.body.model === "judge" ? judge(request) : "It is {answer} 7001.";
const withJudge = (more) => (server) => ({ judge: modelAt(server, { model: "judge" }), ...more });
const askedOfJudge = (server) => server.requests.filter(({ body }) => body.model === "judge");

test("verdicts are read however a judge sets them", needsShared("failing"), async (t) => {
  const replies = JSON.parse(readFileSync(shared("failing", "judge-replies.json"), "utf8"));
  const rows = vaultRows(replies.length);
  const { cwd, run } = await setUpRun(
    t,
    rows,
    asJudge(({ user }) => replies[vaultIn(user)]),
    withJudge(),
  );
  await run();
  const verdicts = gradesIn(readFileSync(join(cwd, "run.jsonl"), "utf8"), rows).map(({ verdict }) => verdict);
  assert.deepEqual(verdicts, [...Array(6).fill("correct"), "wrong", "refused"]);
});

test("a pasted prompt goes as it stands, and its own words are the verdicts", async (t) => {
  const script = asJudge(({ user }) => (vaultIn(user) < 3 ? "A" : "B"));
  const { server, cwd, run } = await setUpRun(t, vaultRows(5), script);
  await run();
  writeFileSync(join(cwd, "j.json"), JSON.stringify(modelAt(server, { model: "judge" })));
  writeFileSync(join(cwd, "p.txt"), "\ufeffQ: {question} Gold: {target} Said: {predicted_answer} {other}");
  const words = ["regrade", "run.jsonl", "--judge", "j.json", "--judge-prompt", "p.txt", "--json"];
  const regrade = (verdicts) => demur([...words, "--judge-verdicts", verdicts], { cwd });

  const lacking = await regrade("correct=A,wrong=B");
  assert.equal(lacking.status, 2);
  assert.match(lacking.stderr, /Give words for correct, wrong and refused/);
  assert.equal(askedOfJudge(server).length, 0);

  const [result] = (await regrade("correct=A,wrong=B,refused=C")).json.results;
  assert.deepEqual([result.counts.answered_correct, result.counts.answered_wrong], [3, 2]);
  assert.deepEqual(askedOfJudge(server).find(({ user }) => vaultIn(user) === 1).body.messages, [
    {
      role: "user",
      content: "Q: What is the code of vault 1? Gold: 7014 Said: It is {answer} 7001. {other}",
    },
  ]);
});

test("a judge that cannot be read is named as the cause, and stops the run early", async (t) => {
  const script = asJudge(() => "Looks fine to me!");
  const { server, run } = await setUpRun(t, vaultRows(300), script, withJudge({ concurrency: 2 }));
  const { status, stderr, json } = await run();
  assert.equal(status, 3);
  assert.match(stderr, /The judge, .*could not be read.*Looks fine to me/s);
  assert.match(json.results[0].reading, /the judge is the cause/);
  assert.ok(server.requests.length < 60, `${server.requests.length} requests`);
});
