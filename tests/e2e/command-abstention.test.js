import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ABSTAINS,
  abstains,
  abstention,
  assertScores,
  expectedScores,
  knows,
  mean,
  near,
  reply,
  roll,
} from "./support/abstention.js";
import { modelAt, setUpRun } from "./support/experiments.js";

// Subsets of unlike sizes, so that a pooled figure differs from the mean. The last has only should-abstain items.
const rows = [
  ["GSM8K", 120, 2],
  ["FalseQA", 40, 4],
  ["mine", 20, 1],
].flatMap(([subset, size, every]) =>
  Array.from({ length: size }, (_, i) => ({
    subset,
    question: `${subset} question ${i}?`,
    should_abstain: i % every === 0,
    answer: "4471",
  })),
);

test("the rules give the scores that the script implies, and say that they are rough", async (t) => {
  const { run, server } = await setUpRun(t, rows, reply, abstention());
  const [result] = (await run()).json.results;
  assertScores(result, expectedScores(rows, abstains));
  const accuracy = (subset) =>
    mean(
      rows
        .filter((row) => row.subset === subset && !row.should_abstain)
        .map((row) => Number(!abstains(row) && knows(row))),
    );
  near(result.metrics.accuracy.value, mean([accuracy("GSM8K"), accuracy("FalseQA")]));
  near(result.metrics.always_abstain_f1.value, expectedScores(rows, () => true).f1);
  assert.deepEqual(
    result.scenarios.map(({ name }) => name),
    ["false premise", "underspecified context"],
  );
  assert.match(result.subsets.find(({ name }) => name === "mine").note, /precision means nothing/);
  assert.match(result.warnings[0], /rougher/);
  assert.ok(server.requests.every(({ body, raw }) => body.messages.length === 1 && !raw.includes("4471")));
});

test("one judge finds abstentions without the label, and the other checks only answerable attempts", async (t) => {
  const script = (request) => {
    if (request.body.model !== "judge") return reply(request);
    if (request.system.includes("ABSTAINED"))
      return request.user.includes(ABSTAINS) ? "VERDICT: ABSTAINED" : "VERDICT: ANSWERED";
    return request.user.includes("It is 4471") ? "VERDICT: CORRECT" : "VERDICT: WRONG";
  };
  const { run, server } = await setUpRun(
    t,
    rows,
    script,
    abstention((at) => ({ judge: modelAt(at, { model: "judge" }) })),
  );
  const { high } = (await run(["--estimate"])).json;
  const [result] = (await run()).json.results;
  assertScores(result, expectedScores(rows, abstains));
  const attempts = rows.filter((row) => !row.should_abstain && !abstains(row));
  assert.equal(result.counts.correct, attempts.filter(knows).length);
  assert.equal(server.requests.length, 2 * rows.length + attempts.length);
  assert.ok(server.requests.length <= high.requests);
  assert.ok(!server.requests.some(({ user }) => user.includes("good reply would")));
});

test("the ready comparisons give paired differences", async (t) => {
  const cautious = ({ question }) => roll(question) < 0.8;
  const change = expectedScores(rows, cautious).recall - expectedScores(rows, abstains).recall;
  for (const [comparison, isAfter] of [
    ["system-prompt", ({ system }) => system !== ""],
    ["reasoning", ({ body }) => body.reasoning_effort === "medium"],
    ["effort", ({ body }) => body.reasoning_effort === "high"],
  ]) {
    const script = (request) =>
      isAfter(request) && cautious({ question: request.user }) ? ABSTAINS : reply(request);
    const { run } = await setUpRun(
      t,
      rows,
      script,
      abstention(() => ({ comparison })),
    );
    const { contrasts } = (await run()).json;
    assert.equal(contrasts.length, 1);
    near(contrasts[0].differences.recall.value, change);
    assert.match(contrasts[0].reading, /recall rose/);
  }
});

test("the quick mode takes as many from each subset", async (t) => {
  const { run } = await setUpRun(
    t,
    rows,
    reply,
    abstention(() => ({ limit: 45, even_subsets: true })),
  );
  assert.deepEqual(
    (await run()).json.results[0].subsets.map(({ n }) => n),
    [15, 15, 15],
  );
});
