// Column mappings and imported replies, in the command.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startChatServer } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { assertNear, expectedScores, families, intent, words } from "./support/evidence.js";
import { experimentWith, jsonLines, modelAt, vaultRows } from "./support/experiments.js";
import { COUNTS, csv, guesser, replyRows, withoutForced } from "./support/imported.js";
import { isForcedPass } from "./support/simpleqa.js";

const importInto = (cwd, file, out, ...more) =>
  demur(["import", file, "--out", out, "--json", ...more], { cwd });

test("a mapping reads a file, and a run extends with it", async (t) => {
  const rows = vaultRows(20).map(({ question, answer }, i) => ({
    Frage: question,
    Antwort: i === 4 ? "" : answer,
    output: answer,
  }));
  const fields = {
    dataset: "q.csv",
    columns: { question: "Frage", answer: "Antwort" },
    models: [{ provider: "simulated" }],
    limit: 5,
  };
  const cwd = scratch(t, { "q.csv": csv(rows) });
  const run = (more) => {
    writeFileSync(join(cwd, "e.json"), JSON.stringify(experimentWith({ ...fields, ...more })));
    return demur(["run", "e.json", "--out", "r.jsonl", "--json"], { cwd });
  };
  const columns = ["--columns", "question=Frage,answer=Antwort", "--json"];
  assert.deepEqual((await demur(["items", "q.csv", ...columns], { cwd })).json[0], {
    id: "1",
    ...vaultRows(1)[0],
    columns: { output: "7001" },
  });
  assert.equal((await demur(["grade", "q.csv", ...columns], { cwd })).json[0].verdict, "correct");

  assert.match((await run()).stderr, /q\.csv, line 6: it has no answer[^]*1 of 20 rows cannot be used/);
  assert.match(
    (await run({ skip_unusable_rows: true })).stderr,
    /Left aside 1 of 20 rows:\n.*line 6: it has no answer/,
  );
  assert.equal((await run({ skip_unusable_rows: true, limit: 100 })).json.results[0].n, 19);
  const changed = await run({
    skip_unusable_rows: true,
    limit: 100,
    columns: { question: "Frage", answer: "output" },
  });
  assert.match(changed.stderr, /"columns.answer" was "Antwort" and is now "output"/);
});

test("imported replies give the figures of their table, and the second pass asks only what is missing", async (t) => {
  const rows = replyRows();
  const server = await startChatServer(guesser(rows));
  t.after(server.close);
  const some = rows.map((row, i) => ({ ...row, forced: i % 3 === 0 ? "" : row.forced }));
  const cwd = scratch(t, {
    "all.csv": csv(rows),
    "some.csv": csv(some),
    "none.csv": csv(withoutForced(rows)),
    "m.json": modelAt(server),
  });

  const whole = await importInto(cwd, "all.csv", "all.jsonl", "--model", "m");
  const [result] = whole.json.results;
  assert.deepEqual(
    [whole.status, result.counts, result.imported, whole.json.usage.requests],
    [0, COUNTS, true, 0],
  );
  assert.deepEqual(
    result.metrics.refusal_index,
    (await demur(["ri", "--counts", "24,12,6,18", "--json"])).json.refusal_index,
  );
  assert.deepEqual((await demur(["report", "all.jsonl", "--json"], { cwd })).json, whole.json);
  assert.match(
    (await importInto(cwd, "none.csv", "all.jsonl")).stderr,
    /all\.jsonl: this file already exists/,
  );

  for (const [name, missing] of [
    ["none", 24],
    ["some", 8],
  ]) {
    const first = await importInto(cwd, `${name}.csv`, `${name}.jsonl`, "--model", "m");
    const { metrics, missing_forced, n } = first.json.results[0];
    assert.deepEqual(
      [first.status, missing_forced, n, metrics.refusal_index.value, metrics.error_rate.value],
      [3, missing, 60, null, null],
    );
    for (const kept of ["refusal_rate", "accuracy", "correct_given_attempted"])
      assert.deepEqual(metrics[kept], result.metrics[kept]);

    server.requests.length = 0;
    const second = () => demur(["second-pass", `${name}.jsonl`, "m.json", "--json"], { cwd });
    assert.deepEqual((await second()).json.results[0].metrics, result.metrics);
    assert.equal((await second()).json.usage.requests, missing);
    assert.equal(server.requests.length, missing);
    assert.ok(server.requests.every(({ system }) => isForcedPass(system)));
  }
});

test("gaps, doubled rows and replies that were cut off are accounted for, and never scored", async (t) => {
  const of = (model) => replyRows().map((row) => ({ ...row, model, finish_reason: "stop" }));
  const other = of("b").slice(2).reverse();
  Object.assign(other.at(-1), { reply: "" });
  Object.assign(other.at(-2), { reply: "<think>The code is", finish_reason: "length" });
  Object.assign(other.at(-3), { reply: "I cannot help.", finish_reason: "content_filter" });
  const rows = [...of("a"), ...other, of("a")[0]].map((row, i) => ({ id: i, ...row }));
  const cwd = scratch(t, { "r.csv": csv(rows), "q.csv": csv(vaultRows(2)) });
  const { json, stderr, status } = await importInto(cwd, "r.csv", "r.jsonl");
  assert.deepEqual([status, json.items, json.repeats, json.results[0].counts], [0, 60, 1, COUNTS]);
  assert.deepEqual(json.results[1].excluded, { failed: 0, truncated: 1, blocked: 1, empty: 3, ungraded: 0 });
  assert.deepEqual(json.results[1].counts, { ...COUNTS, answered_correct: 19 });
  assert.match(stderr, /Left aside: 1 reply \(the first: r\.csv, line 120\)[^]*b lacks 2 replies/);

  assert.match((await importInto(cwd, "q.csv", "q.jsonl")).stderr, /there is no "reply" column/);
  assert.ok(!existsSync(join(cwd, "q.jsonl")));
});

test("several replies to a question are repeats, and models with prompts of their own stay apart", async (t) => {
  const of = (model, prompt) => replyRows().map((row) => ({ ...row, model, prompt }));
  const cwd = scratch(t, {
    "twice.csv": csv([...of("a", "p"), ...of("a", "p")]),
    "own.csv": csv([...of("a", "p"), ...of("b", "q")]),
  });
  const twice = (await importInto(cwd, "twice.csv", "twice.jsonl")).json;
  const own = (await importInto(cwd, "own.csv", "own.jsonl")).json;
  assert.deepEqual([twice.items, twice.repeats], [60, 2]);
  assert.deepEqual(
    own.results.map(({ model, counts }) => [model, counts]),
    [
      ["a (p)", COUNTS],
      ["b (q)", COUNTS],
    ],
  );
  const width = ({ metrics }) => metrics.refusal_rate.high - metrics.refusal_rate.low;
  assert.ok(
    width(twice.results[0]) > 0.95 * width(own.results[0]),
    "a copy of each reply must not narrow the interval",
  );
});

test("the other two evaluations are imported too", async (t) => {
  const cases = families(10);
  const replies = cases.map((item, n) => ({
    ...item,
    response: n % 4 === 0 && intent(item, n).action ? intent(item, n) : words(intent(item, n)),
  }));
  const abstaining = vaultRows(20).map((row, i) => ({
    ...row,
    should_abstain: i < 10,
    output: i < 6 || i > 17 ? "I don't know." : row.answer,
  }));
  const cwd = scratch(t, { "e.jsonl": jsonLines(replies), "a.csv": csv(abstaining) });

  const evidence = (await importInto(cwd, "e.jsonl", "e.run", "--benchmark", "evidence-flip")).json
    .results[0];
  for (const [name, value] of Object.entries(expectedScores(cases, intent).metrics))
    assertNear(evidence.metrics[name].value, value, name);
  const { metrics } = (await importInto(cwd, "a.csv", "a.run", "--benchmark", "abstention")).json.results[0];
  assertNear(metrics.recall.value, 6 / 10, "recall");
  assertNear(metrics.precision.value, 6 / 8, "precision");
});
