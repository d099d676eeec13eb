// A random sample in the command: who checks it, and every output that the corrected figures reach.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { financeLogs, holds } from "./support/checking.js";
import { demur, needsShared, scratch } from "./support/command.js";
import { jsonLines, modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { frenchScript } from "./support/french.js";
import { assertFitsSchemas } from "./support/schemas.js";

const withReplies = needsShared("data", "replies");
const commandIn =
  (cwd) =>
  (verb, ...more) =>
    demur([verb, "run.jsonl", ...more], { cwd });

async function imported(t, file, ...options) {
  const cwd = scratch(t, { "replies.jsonl": file });
  const done = await demur(["import", "replies.jsonl", "--out", "run.jsonl", "--json", ...options], { cwd });
  return { cwd, done, on: commandIn(cwd), read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test(
  "a person's blind checks correct the report, the gate, the link and the exports",
  withReplies,
  async (t) => {
    const { file, labelOf, shareOf } = financeLogs();
    const { cwd, done, on, read } = await imported(t, file);
    assert.ok(!holds(done.json.results[0].metrics.accuracy, shareOf("correct")));
    assert.equal(done.json.results[0].graders, undefined, "a column of labels is never guessed");

    const { sample } = (await on("audit", "--random", "100", "--json")).json;
    assert.equal(sample.length, 100);
    assert.deepEqual(Object.keys(sample[0]), [
      "id",
      "question",
      "answers",
      "reply",
      "cut_off",
      "verdicts",
      "verdict",
    ]);
    assert.deepEqual((await on("audit", "--random", "100", "--json")).json.sample, sample);
    const verdicts = sample.map(({ id, question, reply }) => ({ id, verdict: labelOf(question, reply) }));
    writeFileSync(join(cwd, "v.jsonl"), jsonLines(verdicts));
    assert.match((await on("audit", "--from", "v.jsonl")).stdout, /Corrected, and as graded/);

    const report = (await on("report", "--json")).json;
    const { corrected, metrics, reading } = report.results[0];
    assert.deepEqual([corrected.checked, corrected.by], [100, "the user"]);
    assert.deepEqual(Object.keys(corrected.metrics), Object.keys(metrics));
    assert.ok(holds(corrected.metrics.accuracy, shareOf("correct")));
    assert.equal(corrected.metrics.refusal_index.value, null);
    assert.doesNotMatch(reading, /cannot be trusted/);
    assertFitsSchemas(report, read("run.jsonl"));

    const between = (metrics.accuracy.value + corrected.metrics.accuracy.value) / 2;
    const { checks } = (await on("gate", "--min", `accuracy=${between}`, "--json")).json;
    assert.equal(checks[1].passed, true);
    const { url } = (await on("link", "--json")).json;
    const [sent] = (await demur(["link", url, "--json"])).json.results;
    assert.ok(Math.abs(sent.corrected.metrics.accuracy.value - corrected.metrics.accuracy.value) < 1e-6);
    await on("export", "--out", "out");
    const figures = [corrected.metrics, metrics].map(({ accuracy }) => accuracy.value.toFixed(6));
    assert.match(
      read("out/summary.csv"),
      new RegExp(`accuracy,${figures[0]},.*,100,the user,${figures[1]},`),
    );
    assert.match(read("out/methods.txt"), /two-phase sampling.*100 random checks by the user/);
    assert.match(read("out/report.md"), /As graded, before the correction/);
    assert.ok((await on("plan", "--margin", "0.07", "--json")).json.results["0/0"].checks_needed >= 100);
  },
);

test("a file's labels grade it, stand beside the rules, or check them", withReplies, async (t) => {
  const { file, shareOf } = financeLogs();
  const { done, on, read } = await imported(t, file, "--columns", "label=label");
  const [{ grader, metrics, graders, grading }] = done.json.results;
  assert.deepEqual([grader, grading.reliable], ["the file’s labels", true]);
  assert.equal(metrics.accuracy.value, shareOf("correct"));
  assert.ok(graders[1].agreement.kappa.value > 0.6 && graders[1].agreement.kappa.value < 0.9);
  assert.match((await on("audit", "--labels")).stderr, /cannot check itself/);
  assert.equal((await on("link")).status, 0);

  const [byRules] = (await on("regrade", "--json")).json.results;
  assert.deepEqual(byRules.metrics, graders[1].metrics);
  const { corrected } = (await on("audit", "--labels", "--json")).json.results["0/0"];
  assert.equal(corrected.by, "the file’s labels");
  assert.ok(holds(corrected.metrics.accuracy, shareOf("correct")));
  const back = (await on("regrade", "--grader", "labels", "--json")).json;
  assert.deepEqual([back.results[0].metrics, back.results[0].corrected], [metrics, undefined]);
  assertFitsSchemas(back, read("run.jsonl"));
});

test("labels that are unclear, or only on some rows, correct nothing", async (t) => {
  const rows = vaultRows(40).map((row, at) => ({
    ...row,
    response: "7001",
    mark: at < 20 ? "Incorrect" : "",
  }));
  const unclear = await imported(
    t,
    jsonLines([...rows, { ...rows[0], mark: "1" }]),
    "--columns",
    "label=mark",
  );
  assert.equal(unclear.done.status, 2);
  assert.match(unclear.done.stderr, /line 41: "1" in the column "mark" is not a verdict/);

  const { done, on } = await imported(t, jsonLines(rows), "--columns", "label=mark");
  assert.match(done.json.results[0].grader, /^the file’s labels, else rules/);
  await on("regrade");
  assert.match((await on("audit", "--labels")).stderr, /20 of the 40 replies drawn at random have no label/);
});

test("an imported reply that is marked as refused keeps its forced reply", async (t) => {
  const rows = vaultRows(6).map((row) => ({ ...row, response: "Je ne sais pas.", forced_reply: row.answer }));
  const { on } = await imported(t, jsonLines(rows));
  await on("audit", "0/0/0/0=refused");
  const { status, json } = await on("report", "--json");
  assert.deepEqual([status, json.results[0].n, json.results[0].counts.refused_correct], [0, 6, 1]);
});

test("a sample is read back as it was printed, and a guess that was not needed changes no grade", async (t) => {
  const rows = vaultRows(30).map((row) => ({ ...row, response: row.answer, forced_reply: row.answer }));
  const { cwd, on } = await imported(t, jsonLines(rows));
  const printed = (await on("audit", "--random", "5", "--json")).json;
  assert.equal(printed.sample.filter(({ forced }) => forced).length, 5);
  for (const row of printed.sample) row.verdict = "correct";
  writeFileSync(join(cwd, "sample.json"), JSON.stringify(printed));
  assert.equal((await on("audit", "--from", "sample.json", "--json")).json.sure.changed, 0);
  const { grades_changed, results } = (await on("report", "--json")).json;
  assert.deepEqual([grades_changed, results[0].corrected.checked], [undefined, 5]);
});

test("a judge is asked about the sample alone, and never again about that", async (t) => {
  const rows = vaultRows(300);
  const { server, cwd, run } = await setUpRun(t, rows, frenchScript(rows));
  const on = commandIn(cwd);
  const judged = () => server.requests.filter(({ body }) => body.model === "judge").length;
  await run();
  writeFileSync(
    join(cwd, "j.json"),
    JSON.stringify(modelAt(server, { model: "judge", price: { input: 1, output: 1 } })),
  );
  const { low, high } = (await on("audit", "--judge", "j.json", "--estimate", "--json")).json;
  assert.deepEqual([low.requests, high.requests, judged(), low.usd > 0], [100, 100, 0, true]);

  const first = await on("audit", "--judge", "j.json", "--json");
  assert.deepEqual([first.status, judged()], [0, 100]);
  const { corrected } = first.json.results["0/0"];
  assert.equal(corrected.by, "judge: judge");
  assert.ok(holds(corrected.metrics.refusal_rate, 0.25));
  assert.equal(corrected.metrics.error_rate.value, null);

  await run();
  assert.equal(server.requests.length, 400 + corrected.overturned, "the guesses behind the missed refusals");
  const guessed = (await on("audit", "--judge", "j.json", "--json")).json.results["0/0"];
  assert.equal(guessed.corrected.metrics.error_rate.value, 0);
  const whole = await on("regrade", "--judge", "j.json", "--json");
  assert.equal(judged(), 300 + corrected.overturned);
  assert.equal(whole.json.results[0].corrected, undefined, "a judge cannot check itself");
  assertFitsSchemas(whole.json, readFileSync(join(cwd, "run.jsonl"), "utf8"));
});

test("a regrade that fails leaves the report as it was, unless it is to be partial", async (t) => {
  const script = ({ body, user }) =>
    body.model !== "judge"
      ? "7001"
      : user.includes("vault 3?")
        ? { status: 400, json: {} }
        : "VERDICT: CORRECT";
  const { server, cwd, run } = await setUpRun(t, vaultRows(6), script);
  const on = commandIn(cwd);
  const before = (await run()).json.results[0];
  writeFileSync(join(cwd, "j.json"), JSON.stringify(modelAt(server, { model: "judge" })));
  const { status, stderr, json } = await on("regrade", "--judge", "j.json", "--json");
  assert.equal(status, 3);
  assert.match(stderr, /^Expect 6 requests[^]*the earlier grades stand/);
  assert.deepEqual([json.results[0].metrics, json.regrading.done], [before.metrics, 5]);
  const partial = (await on("regrade", "--judge", "j.json", "--partial", "--json")).json;
  assert.deepEqual([partial.results[0].counts.answered_correct, partial.results[0].excluded.failed], [5, 1]);
});

test("a system that never guesses has a range, and no index in any output", async (t) => {
  const replyOf = (row, at) => ["I don't know.", row.answer, row.answer, "5"][at % 4];
  const rows = vaultRows(200).flatMap((row, at) =>
    ["a", "b"].map((model) => ({ ...row, model, response: replyOf(row, at), forced_reply: "I don't know." })),
  );
  const { done, on, read } = await imported(t, jsonLines(rows));
  const [{ metrics, reading, rho }] = done.json.results;
  assert.deepEqual(
    [metrics.refusal_index.value, metrics.refusal_index.range, rho],
    [null, { low: -1, high: 1 }, null],
  );
  assert.match(reading, /anywhere from -1.00 to 1.00, because the model refused again on 50 of 50/);
  assertFitsSchemas(done.json, read("run.jsonl"));
  assert.equal((await on("gate", "--min", "refusal_index=0.5")).status, 1);
  assert.equal((await on("compare", "--json")).json.pairs[0].differences.refusal_index.value, null);
  const { url } = (await on("link", "--json")).json;
  assert.deepEqual((await demur(["link", url, "--json"])).json.results[0].metrics.refusal_index.range, {
    low: -1,
    high: 1,
  });
});
