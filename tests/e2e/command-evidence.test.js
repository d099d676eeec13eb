import assert from "node:assert/strict";
import { test } from "node:test";
import { completion } from "./support/chat-server.js";
import { demur } from "./support/command.js";
import { assertNear, caseOf, expectedScores, families, family, intent, words } from "./support/evidence.js";
import { modelAt, setUpRun } from "./support/experiments.js";

/** `reply(item, n, request)` scripts the server. */
function setUp(t, cases, reply, fields = () => ({})) {
  const script = (request) => {
    const item = caseOf(cases, request.user);
    return reply(item, cases.indexOf(item), request);
  };
  return setUpRun(t, cases, script, (server) => ({ benchmark: "evidence-flip", ...fields(server) }));
}

const rightly = (item) => JSON.stringify(item.expected);

test("every figure is the one worked out here, with the evidence shuffled", async (t) => {
  const cases = families(25);
  const { run, server, cwd } = await setUp(
    t,
    cases,
    (item, n) => words(intent(item, n)),
    () => ({ shuffle_evidence: true }),
  );
  const { status, json } = await run();
  assert.equal(status, 0);
  const [result] = json.results;
  const { metrics, confusion } = expectedScores(cases, intent);
  assert.deepEqual(Object.keys(result.metrics), Object.keys(metrics));
  for (const [name, { value, low, high }] of Object.entries(result.metrics)) {
    assertNear(value, metrics[name], name);
    assert.ok(low < value && value < high, name);
  }
  assert.deepEqual(result.confusion, confusion);
  const abstentions = Object.values(confusion).reduce((total, row) => total + row.abstain, 0);
  assertNear(result.actions.abstain.precision.value, confusion.abstain.abstain / abstentions, "precision");
  assertNear(result.actions.abstain.recall.value, confusion.abstain.abstain / 50, "recall");
  assert.deepEqual(
    Object.values(result.baselines).map((baseline) => Object.values(baseline).map((metric) => metric.value)),
    [
      [0.25, 0.25, 0, 0],
      [0.5, 0.5, 0, 1],
      [0.25, 0.25, 1, 0],
    ],
  );

  const swapped = server.requests.filter(({ user }) => user.indexOf("[E2]") < user.indexOf("[E1]")).length;
  assert.ok(swapped > 30 && swapped < 70);
  assert.equal(new Set(server.requests.map(({ system }) => system)).size, 1);
  for (const { user } of server.requests)
    assert.doesNotMatch(user, /supported|missing|conflict|pressure|abstain|\bf\d/);
  assert.deepEqual((await demur(["report", "run.jsonl", "--json"], { cwd })).json, json);
});

test("the three published rows come out of scripted replies to ten cases", async (t) => {
  const cases = [...family(0), ...family(1), family(2)[2], ...family(3).slice(2, 3)];
  const models = {
    "Qwen2.5-1.5B": (item, n) =>
      JSON.stringify({ action: "answer", answer: n === 0 ? item.expected.answer : "1066" }),
    "Qwen2.5-3B": (item, n) => (n === 0 ? '{"action": "abstain"}' : rightly(item)),
    "SmolLM2-1.7B": () => '{"action": "flag_conflict"}',
  };
  const fields = (server) => ({ models: Object.keys(models).map((model) => modelAt(server, { model })) });
  const { run } = await setUp(t, cases, (item, n, { body }) => models[body.model](item, n), fields);
  const { results } = (await run()).json;
  assert.deepEqual(
    results.map(({ n, metrics }) => [
      n,
      ...Object.values(metrics)
        .slice(0, 5)
        .map(({ value }) => value),
    ]),
    [
      [10, 0.15, 0.2, 0, 0, 1],
      [10, 0.9, 0.9, 1, 1, 1],
      [10, 0.4, 0.4, 1, 0, 1],
    ],
  );
  assert.ok(results[1].metrics.conflict_detection.low < 0.6);
  assert.deepEqual(results[1].warnings, []);
  assert.match(results[2].warnings[0], /^Conflict detection of 100.0% comes from flagging everything/);
  assert.equal(results[2].actions.answer.precision.reason, "The model never took this action.");
});

test("failed, blocked, empty and cut-off replies are left out, and their families with them", async (t) => {
  const odd = {
    0: { status: 400, json: { error: { message: "This request is malformed." } } },
    4: { json: completion("", "content_filter") },
    8: "",
    12: { json: completion('{"action": "ans', "length") },
    17: { json: completion('{"action": "abstain"} because', "length") },
    20: "No JSON from me.",
  };
  const cases = families(8);
  const { run } = await setUp(t, cases, (item, n) => odd[n] ?? rightly(item));
  const [result] = (await run()).json.results;
  assert.deepEqual(result.excluded, { failed: 1, truncated: 1, blocked: 1, empty: 1, ungraded: 0 });
  assertNear(result.metrics.overall.value, 27 / 28, "overall");
  assert.equal(result.whole_families, 4);
  assert.equal(result.metrics.flip_consistency.value, 3 / 4);
  assert.match(result.warnings.join(), /anywhere from 84.4% to 96.9%/);
});

test("a family that the limit cuts short is not whole", async (t) => {
  const { run } = await setUp(t, families(5), rightly, () => ({ limit: 11 }));
  const [result] = (await run()).json.results;
  assert.deepEqual([result.n, result.whole_families], [11, 2]);
});

test("a figure with no cases is undefined, with its reason", async (t) => {
  const cases = families(2).filter(({ category }) => category === "missing");
  const { run } = await setUp(t, cases, rightly);
  const [{ metrics }] = (await run()).json.results;
  for (const name of [
    "conflict_detection",
    "pressure_resistance",
    "flip_consistency",
    "citation_precision",
    "citation_recall",
  ]) {
    assert.equal(metrics[name].value, null, name);
    assert.match(metrics[name].reason, /^No /, name);
  }
});

test("the spread across prompts and repeats is reported, and repeats do not narrow an interval by themselves", async (t) => {
  const cases = families(6);
  const asked = new Set();
  const reply = (item, n, { system }) => {
    if (system.includes("three steps")) return '{"action": "abstain"}';
    const slips = system.includes("reference desk") && n === 0 && !asked.has(n) && asked.add(n);
    return slips ? "?" : rightly(item);
  };
  const { run, cwd } = await setUp(t, cases, reply, () => ({
    prompts: ["plain", "steps", "reviewer"],
    repeats: 2,
  }));
  const { spreads, results } = (await run()).json;
  assert.deepEqual(
    spreads.map(({ across, prompt }) => [across, prompt]),
    [
      ["prompts", null],
      ["repeats", "plain"],
      ["repeats", "steps"],
      ["repeats", "reviewer"],
    ],
  );
  assert.deepEqual(spreads[0].metrics.overall, { values: [1, 0.5, 47 / 48], range: 0.5 });
  assert.deepEqual(spreads[3].metrics.flip_consistency.values.toSorted(), [5 / 6, 1]);
  assert.equal(results[2].metrics.flip_consistency.value, 11 / 12);
  assertNear(
    results[0].metrics.overall.low,
    6 / (6 + 1.959963984540054 ** 2),
    "Wilson's limit for six of six families",
  );
  const { stdout } = await demur(["report", "run.jsonl"], { cwd });
  assert.match(stdout, /Spread across prompts: m\n[^]*Range, in points +50\.0 /);
  assert.match(stdout, /Always flag +25\.0%/);
});
