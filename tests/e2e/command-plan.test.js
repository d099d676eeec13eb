// Planning a run's size, and running until a margin is reached.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";
import { experimentWith, modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { scriptFor } from "./support/simpleqa.js";

const marginOf = ({ value, low, high }) => Math.max(value - low, high - value);

test("a plan from assumptions gives its margin when run", async (t) => {
  const { json: plan } = await demur([
    "plan",
    "--margin",
    "0.12",
    "--index",
    "0.6",
    "--price",
    "1,2",
    "--json",
  ]);
  assert.equal(plan.enough_data, true);
  assert.deepEqual([plan.usage.low.requests, plan.usage.high.requests], [plan.questions, 2 * plan.questions]);
  assert.ok(plan.usage.low.usd > 0);
  const cwd = scratch(t, {
    "e.json": experimentWith({
      dataset: "starter",
      limit: plan.questions,
      models: [{ provider: "simulated" }],
    }),
  });
  const { json: report } = await demur(["run", "e.json", "--out", "r.jsonl", "--json"], { cwd });
  assert.ok(Math.abs(marginOf(report.results[0].metrics.refusal_index) - 0.12) < 0.025);
  assert.equal(
    (await demur(["plan", "e.json", "--margin", "0.12", "--index", "0.6", "--json"], { cwd })).json.questions,
    plan.questions,
  );
  assert.match((await demur(["plan", "r.jsonl"], { cwd })).stdout, /SIMULATED/);
});

test("a plan says when the dataset is too small, and rejects what makes no sense", async () => {
  const { json } = await demur(["plan", "--benchmark", "evidence-flip", "--difference", "0.02", "--json"]);
  assert.equal(json.enough_data, false);
  assert.equal(json.advised.questions, 1260);
  assert.ok(json.advised.power < 0.5);
  for (const [words, message] of [
    [["--margin", "5"], /--margin/],
    [["--margin", "0.1", "--difference", "0.1"], /not both/],
    [["--recall", "0.5"], /no meaning for Refusal Index/],
    [["--price", "3"], /two prices/],
  ]) {
    const { status, stderr } = await demur(["plan", ...words]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("a run stops at its margin, serves as a pilot, and goes on to a tighter one", async (t) => {
  const rows = vaultRows(1000);
  const fields = (server) => ({ until: 0.25, models: [modelAt(server, { price: { input: 1, output: 2 } })] });
  const { run, server, cwd, experiment } = await setUpRun(t, rows, scriptFor(rows).script, fields);
  const { status, json } = await run();
  assert.deepEqual([status, json.complete, json.stopping.state], [0, true, "reached"]);
  assert.ok(json.items < 400 && marginOf(json.results[0].metrics.refusal_index) <= 0.25);
  const paidFor = ({ items, results: [{ counts }] }) => items + counts.refused_correct + counts.refused_wrong;
  assert.equal(server.requests.length, paidFor(json));
  assert.deepEqual((await demur(["report", "run.jsonl", "--json"], { cwd })).json, json);

  const { json: plan } = await demur(["plan", "run.jsonl", "--margin", "0.15", "--json"], { cwd });
  writeFileSync(join(cwd, "e.json"), JSON.stringify({ ...experiment, until: 0.15 }));
  const { json: tighter } = await run();
  assert.equal(server.requests.length, paidFor(tighter));
  assert.ok(Math.abs(tighter.items / plan.questions - 1) < 0.35);
  assert.ok(Math.abs(tighter.usage.usd / tighter.items / (plan.usage.low.usd / plan.questions) - 1) < 0.1);
});
