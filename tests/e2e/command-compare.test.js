import assert from "node:assert/strict";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";
import { NOW_WRONG, oldAndNewRuns } from "./support/compare.js";
import { experimentWith } from "./support/experiments.js";

test("compare pairs two files by content, and lists what changed", async (t) => {
  const { old, fresh, compare } = await oldAndNewRuns(t);
  const { status, json } = await compare("--json");
  assert.equal(status, 0);
  const [{ n, differences, changed, warnings }] = json.pairs;
  assert.deepEqual([n, warnings], [120, []]);
  assert.ok(Math.abs(differences.accuracy.value + NOW_WRONG / 120) < 1e-12);
  assert.deepEqual([differences.accuracy.verdict, differences.error_rate.verdict], ["worse", "worse"]);
  assert.deepEqual(
    [differences.refusal_rate.value, differences.refusal_rate.verdict],
    [0, "too close to call"],
  );
  assert.deepEqual(
    changed.map(({ from, to, items }) => [from, to, items.length]),
    [
      ["correct", "wrong", NOW_WRONG],
      ["refused, guess right", "refused, guess wrong", 15],
    ],
  );
  assert.equal(changed[0].items[0].after.reply, "<b>1</b>");

  const { stdout } = await compare("--metrics", "accuracy", "--baseline", fresh, "--changed", "1");
  assert.match(
    stdout.replace(/\s+/g, " "),
    /Correct in the first pass is better .* \+22\.5 points .* paired 95%/,
  );
  assert.match(stdout, /wrong → correct\n {2}What is the code of vault/);

  for (const [args, message] of [
    [[old], /only one result/],
    [[old, old], /given twice/],
    [[old, fresh, "--baseline", "m"], /more than one result/],
    [[old, fresh, "--pairs", "al"], /"all"/],
  ]) {
    const refused = await demur(["compare", ...args]);
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, message);
  }
});

test("compare takes the models of one run, and corrects for every pair", async (t) => {
  const models = [0.3, 0.3, 0.9].map((accuracy, i) => ({ provider: "simulated", name: `s${i}`, accuracy }));
  const cwd = scratch(t, {
    "e.json": experimentWith({ benchmark: "evidence-flip", dataset: "evidence-flip", models }),
  });
  await demur(["run", "e.json", "--out", "r.jsonl"], { cwd });
  const { json } = await demur(["compare", "r.jsonl", "--pairs", "all", "--json"], { cwd });
  assert.deepEqual(
    json.pairs.map((pair) => pair.differences.overall.verdict),
    ["too close to call", "better", "better"],
  );
  const risk = json.pairs
    .flatMap((pair) => Object.values(pair.differences))
    .reduce((sum, { level }) => sum + 1 - level, 0);
  assert.ok(Math.abs(risk - 0.05) < 1e-9);
  const printed = async (...more) => (await demur(["compare", "r.jsonl", ...more], { cwd })).stdout;
  assert.match(await printed("--pairs", "all"), /^All pairs \(SIMULATED/);
  assert.match(await printed(), /^The pairs compared \(SIMULATED/);
});
