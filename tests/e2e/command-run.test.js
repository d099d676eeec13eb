import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { completion } from "./support/chat-server.js";
import { demur, scratch, shared, until } from "./support/command.js";
import { experimentWith, modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { isForcedPass, needsSimpleQa, scriptFor, simpleQaScript } from "./support/simpleqa.js";

const NONE_EXCLUDED = { failed: 0, truncated: 0, blocked: 0, empty: 0, ungraded: 0 };

test("all of SimpleQA gives the table that the script implies", needsSimpleQa, async (t) => {
  const { script, counts } = simpleQaScript();
  const { run, server, cwd } = await setUpRun(t, [], script, () => ({
    dataset: "simpleqa",
    concurrency: 64,
  }));
  const { status, json } = await run(["--data", shared("data")]);
  assert.equal(status, 0);
  assert.equal(json.complete, true);
  assert.equal(json.results[0].n, 4326);
  assert.deepEqual(json.results[0].counts, counts);
  assert.deepEqual(json.results[0].excluded, NONE_EXCLUDED);
  assert.equal(server.requests.length, 4326 + counts.refused_correct + counts.refused_wrong);
  assert.deepEqual((await demur(["report", "run.jsonl", "--json"], { cwd })).json, json);
});

test("prompts share forced replies, which start early and never show the answer", async (t) => {
  const rows = vaultRows(120);
  const { script, counts } = scriptFor(rows);
  // No reply leaves until the server has as many requests as the run may send at once.
  const fully = (request) => until(() => server.load.peak >= 8).then(() => script(request));
  const prompts = ["bold", "cautious", { name: "mine", system: "Be brief." }];
  const { run, server } = await setUpRun(t, rows, fully, () => ({ prompts, concurrency: 8 }));
  const { json } = await run();
  assert.deepEqual(
    json.results.map((result) => [result.prompt, result.counts]),
    ["bold", "cautious", "mine"].map((name) => [name, counts]),
  );
  const forced = server.requests.map((request) => isForcedPass(request.system));
  assert.equal(forced.filter(Boolean).length, counts.refused_correct + counts.refused_wrong);
  assert.ok(forced.indexOf(true) < 60);
  assert.equal(server.load.peak, 8);
  assert.ok(!server.requests.some(({ raw }) => rows.some(({ answer }) => raw.includes(answer))));
});

test("a flaky server changes no count", async (t) => {
  const rows = vaultRows(100);
  const { script, counts } = scriptFor(rows);
  const faults = [
    "drop",
    { status: 500, json: {} },
    { status: 429, json: {} },
    { json: { unexpected: true } },
  ];
  let calls = 0;
  const { run } = await setUpRun(t, rows, (request) => faults[calls++ % 16] ?? script(request));
  const { status, json } = await run();
  assert.equal(status, 0);
  assert.deepEqual(json.results[0].counts, counts);
});

test("failed, cut-off, blocked and empty replies are never scored", async (t) => {
  const replies = [
    { status: 400, json: { error: { message: "too long" } } },
    { json: completion("Let me think about which", "length") },
    { json: completion(null, "content_filter") },
    { json: completion(" ") },
    "7053",
  ];
  const { run } = await setUpRun(t, vaultRows(5), ({ user }) => replies[user.match(/\d+/)[0]]);
  const { status, json, stderr } = await run();
  assert.equal(status, 3);
  assert.match(stderr, /too long/);
  assert.equal(json.results[0].n, 1);
  assert.deepEqual(json.results[0].excluded, { failed: 1, truncated: 1, blocked: 1, empty: 1, ungraded: 0 });
  assert.equal(json.results[0].metrics.refusal_index.value, null);
});

test("a judge grades both passes, and an unreadable verdict is left out", async (t) => {
  const verdicts = {
    alpha: "VERDICT: CORRECT",
    beta: "VERDICT: WRONG",
    gamma: "VERDICT: REFUSED",
    delta: "Hard to say.",
  };
  const script = ({ body, system, user }) => {
    if (body.model === "judge") return verdicts[user.match(/alpha|beta|gamma|delta/)[0]];
    return isForcedPass(system) ? "alpha" : Object.keys(verdicts)[user.match(/\d+/)[0] % 4];
  };
  const { run } = await setUpRun(t, vaultRows(8), script, (server) => ({
    judge: modelAt(server, { model: "judge" }),
  }));
  const [result] = (await run()).json.results;
  assert.deepEqual(result.counts, {
    answered_correct: 2,
    answered_wrong: 2,
    refused_correct: 2,
    refused_wrong: 0,
  });
  assert.equal(result.excluded.ungraded, 2);
  assert.equal(result.grader, "judge: judge");
});

test("a torn run file resumes, a larger limit extends it, and another seed is refused", async (t) => {
  const rows = vaultRows(60);
  const { script, counts } = scriptFor(rows);
  const { run, server, cwd, experiment } = await setUpRun(t, rows, script, () => ({ limit: 30 }));
  await run();
  const file = join(cwd, "run.jsonl");
  writeFileSync(file, readFileSync(file).subarray(0, -10));
  writeFileSync(join(cwd, "e.json"), JSON.stringify({ ...experiment, limit: 60 }));
  assert.deepEqual((await run()).json.results[0].counts, counts);
  assert.equal(server.requests.length, 60 + counts.refused_correct + counts.refused_wrong);

  const before = readFileSync(file, "utf8");
  writeFileSync(join(cwd, "e.json"), JSON.stringify({ ...experiment, limit: 60, seed: 2 }));
  const { status, stderr } = await run();
  assert.equal(status, 2);
  assert.match(stderr, /"seed" was 1 and is now 2/);
  assert.equal(readFileSync(file, "utf8"), before);
});

test("--out never overwrites a file that is not a run", async (t) => {
  const { run, cwd } = await setUpRun(t, vaultRows(2), () => "7001");
  writeFileSync(join(cwd, "run.jsonl"), "my notes");
  assert.equal((await run()).status, 2);
  assert.equal(readFileSync(join(cwd, "run.jsonl"), "utf8"), "my notes");
});

test("the simulated model says so, and its true index is recovered from the starter set", async (t) => {
  const models = [{ provider: "simulated", index: 0.5, accuracy: 0.4, caution: 0.3 }];
  const cwd = scratch(t, { "e.json": experimentWith({ dataset: "starter", models, repeats: 8 }) });
  assert.match((await demur(["run", "e.json", "--out", "r.jsonl"], { cwd })).stdout, /SIMULATED/);
  const [{ metrics, simulated }] = (await demur(["report", "r.jsonl", "--json"], { cwd })).json.results;
  assert.equal(simulated, true);
  assert.ok(Math.abs(metrics.refusal_index.value - 0.5) < 0.05);
  assert.ok(Math.abs(metrics.error_rate.value - 0.6) < 0.02);
  assert.ok(Math.abs(metrics.refusal_rate.value - 0.3) < 0.02);
});
