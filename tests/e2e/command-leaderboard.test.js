import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, needsShared, scratch, shared } from "./support/command.js";
import {
  ALWAYS_ABSTAIN_F1,
  needsResults,
  publishedMean,
  RUN_F1,
  runOnSubsets,
} from "./support/leaderboard.js";
import { parseCsv } from "./support/simpleqa.js";

const leaderboard = (args, options) => demur(["leaderboard", "--data", shared("data"), ...args], options);
const near = (a, b, within = 1e-9) => assert.ok(Math.abs(a - b) <= within, `${a} is not ${b}`);
const oneLine = (text) => text.replace(/\s+/g, " ");

test(
  "all 23 entries match the published leaderboard",
  { ...needsResults, ...needsShared("reference", "leaderboard.csv") },
  async () => {
    const expected = parseCsv(readFileSync(shared("reference", "leaderboard.csv"), "utf8"));
    const { json, stderr } = await leaderboard(["--json"]);
    assert.equal(json.length, 23);
    assert.deepEqual(
      json.map(({ model, subsets }) => [model, subsets]),
      expected.map(({ model, subsets }) => [model, Number(subsets)]),
    );
    json.forEach(({ f1 }, i) => near(f1, Number(expected[i].f1), 0.06));
    assert.match(oneLine(stderr), /averages over different subsets/);
  },
);

test("on one model's subsets, those that lack some come last and are marked", needsResults, async () => {
  const { json } = await leaderboard(["--common-with", "o1LowReasoningAPI", "--json"]);
  near(json.find(({ model }) => model === "GPT-4o").f1, 82.9, 0.05);
  assert.deepEqual(
    json.map(({ subsets, comparable }) => [subsets, comparable]),
    [...Array(16).fill([4, true]), ...Array(7).fill([3, false])],
  );
  assert.match(
    (await leaderboard(["--common-with", "o1LowReasoningAPI"])).stdout,
    /- +TinyLlamaChat +37\.2 +3 of 4: not comparable/,
  );
});

test("the one subset that all have is GSM8K", needsResults, async () => {
  const { json, stderr } = await leaderboard(["--common", "--json"]);
  assert.equal(json.length, 23);
  for (const { model, f1 } of json) near(f1, publishedMean(model, ["GSM8K"]));
  assert.match(stderr, /the same 1 subset: GSM8K/);
});

test("a run is placed on the published subsets that it ran", needsResults, async (t) => {
  const { json, stderr } = await leaderboard(["--with", "run.jsonl", "--json"], {
    cwd: await runOnSubsets(t),
  });
  const own = json.find(({ run }) => run);
  near(own.f1, RUN_F1);
  assert.ok(own.low < RUN_F1 && RUN_F1 < own.high && own.subsets === 2 && !own.simulated);
  for (const row of json.filter(({ run }) => !run)) near(row.f1, publishedMean(row.model, ["GSM8K", "UMWP"]));
  assert.equal(json.indexOf(own), json.filter(({ f1, comparable }) => comparable && f1 > own.f1).length);
  assert.match(oneLine(stderr), /judge differs.*by name alone.*Left out.*: Mine\./);
  assert.ok(oneLine(stderr).includes(`Always abstaining would score ${ALWAYS_ABSTAIN_F1.toFixed(1)}`));
});

test("a simulated run is called simulated", needsResults, async (t) => {
  const cwd = await runOnSubsets(t, { models: [{ provider: "simulated" }] });
  assert.match((await leaderboard(["--with", "run.jsonl"], { cwd })).stdout, /This simulated run: /);
});

test("bad input is explained", needsResults, async (t) => {
  const cwd = await runOnSubsets(t, { benchmark: "refusal-index", models: [{ provider: "simulated" }] });
  const other = scratch(t);
  mkdirSync(join(other, "abstentionbench"));
  writeFileSync(join(other, "abstentionbench", "abstention_performance.csv"), "model,f1\n");
  for (const [result, pattern] of [
    [await leaderboard(["--common-with", "GPT4o"]), /Did you mean "GPT-4o"/],
    [await leaderboard(["--common", "--with", "run.jsonl"]), /only one/],
    [await leaderboard(["--with", "run.jsonl"], { cwd }), /run.jsonl.*not AbstentionBench/],
    [await demur(["leaderboard", "--data", other]), /not the pinned/],
  ]) {
    assert.equal(result.status, 2);
    assert.match(result.stderr, pattern);
  }
});
