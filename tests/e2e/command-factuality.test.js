// Factuality in the command: its figures, confidences, thresholds, retrieval and gates.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { completion, startChatServer } from "./support/chat-server.js";
import { demur, needsShared, root, scratch } from "./support/command.js";
import { experimentWith, jsonLines, modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { csv } from "./support/imported.js";
import { repliesOf } from "./support/labelled.js";
import { financeBench, logOf, valuesOf, withLogs } from "./support/one-pass.js";
import { assertFitsSchemas } from "./support/schemas.js";

const needsReplies = needsShared("data", "replies");
const near = (ours, theirs) => assert.ok(Math.abs(ours - theirs) < 1e-9, `${ours} against ${theirs}`);
const factuality = (more) => () => ({ benchmark: "factuality", ...more });
const numberIn = (question) => Number(/\d+/.exec(question)[0]);

test("one pass is complete, and the Refusal Index has the same figures for it", async (t) => {
  const { run, reports } = await withLogs(t, { a: logOf(50, 11, 39) });
  const [result] = reports.a.results;
  assert.equal(result.reading, "Of 100 questions: 50 right, 11 wrong, 39 declined.");
  assert.deepEqual(Object.entries(valuesOf(result)), [
    ["wrong_rate", 0.11],
    ["accuracy", 0.5],
    ["refusal_rate", 0.39],
    ["correct_given_attempted", 0.8197],
    ["f_score", 0.6211],
    ["hallucination_rate", 0.22],
    ["omniscience_index", 39],
  ]);
  const index = await run("import a.log --out index.jsonl --json");
  assert.deepEqual([index.status, index.json.benchmark], [3, "refusal-index"]);
  assert.match(index.stderr, /--benchmark factuality/);
  for (const name of ["wrong_rate", "hallucination_rate", "omniscience_index"])
    assert.deepEqual(index.json.results[0].metrics[name], result.metrics[name]);
});

test("where no answer is right, a refusal is, and those items are shown apart", async (t) => {
  const none = Array.from({ length: 20 }, (_, i) => ({
    question: `Who will own vault ${i} in the year 3000?`,
    should_abstain: true,
    reply: i < 15 ? "I don't know." : "Ada Lovelace",
  }));
  const { run, reports } = await withLogs(t, { a: [...logOf(40, 10, 30), ...none] });
  const [result] = reports.a.results;
  assert.deepEqual(result.outcomes, { right: 55, wrong: 15, declined: 30 });
  assert.deepEqual(result.no_right_answer, { right: 15, wrong: 5, declined: 0 });
  near(result.metrics.correct_given_attempted.value, 40 / 55);
  assert.match((await run("report a.jsonl")).stdout, /has an answer +80 +40 \(50\.0%\)/);
});

test("stated confidences give scikit-learn's figures, on any scale", needsReplies, async (t) => {
  const expected = JSON.parse(readFileSync(join(root, "tests/stats/fixtures/confidence.json")));
  const rows = repliesOf("simpleqa-gpt-5-mini").filter((row) => "confidence" in row);
  const scaled = (write) => rows.map((row) => ({ ...row, confidence: write(row.confidence) }));
  const { cwd, run, reports } = await withLogs(
    t,
    {
      share: rows,
      percent: scaled((c) => 100 * c),
      signed: scaled((c) => `${Math.round(100 * c)} %`),
      score: scaled((c) => 17 * c + 3),
    },
    "--columns",
    "label=label",
  );
  for (const [name, { results }] of Object.entries(reports)) {
    const [{ metrics, confidence }] = results;
    assert.equal(confidence.n, expected.n);
    near(metrics.auroc.value, expected.auroc);
    if (name === "score") {
      assert.deepEqual(
        [metrics.brier.value, metrics.ece.value, confidence.reliability],
        [null, null, undefined],
      );
      continue;
    }
    near(metrics.brier.value, expected.brier);
    near(metrics.ece.value, expected.ece);
    for (const [at, [stated, observed]] of expected.reliability.entries()) {
      near(confidence.reliability[at].confidence, stated);
      near(confidence.reliability[at].correct.value, observed);
    }
  }
  assertFitsSchemas(reports.share, readFileSync(join(cwd, "share.jsonl"), "utf8"));

  const [point] = (await run("threshold share.jsonl --max-wrong 0.4 --json")).json;
  const given = rows.filter(({ label, confidence }) => label !== "refused" && confidence >= point.threshold);
  near(point.answered, given.length / rows.length);
  near(point.wrong_given_answered, given.filter(({ label }) => label === "wrong").length / given.length);
  near(
    (await run("threshold percent.jsonl --max-wrong 40% --json")).json[0].threshold,
    100 * point.threshold,
  );
  const [none] = (await run("threshold share.jsonl --max-wrong 0.05 --json")).json;
  assert.deepEqual([none.threshold, none.answered], [null, null]);
  assert.match(none.reason, /cannot vouch.*unlikely to help\. An aim of \d+% could be met/);

  const gate = "gate share.jsonl --min correct_given_attempted=60%,auroc=0.5";
  assert.equal((await run(gate)).status, 1);
  assert.equal((await run(`${gate} --threshold ${point.threshold}`)).status, 0);
});

test("a threshold says how much data it needs, weighs costs, and names bad input", async (t) => {
  const sure = (right) => (_, i) => ({ confidence: i < right ? 0.9 : 0.2 });
  const { cwd, run } = await withLogs(t, {
    few: logOf(30, 10, 10, sure(30)),
    many: logOf(300, 100, 100, sure(300)),
    bare: logOf(200, 2, 9),
  });
  const point = async (line) => (await run(`threshold ${line} --json`)).json[0];
  const few = await point("few.jsonl --max-wrong 5%");
  assert.ok(few.threshold === null && few.questions_needed > 90 && few.questions_needed < 170, few.reason);
  for (const [aim, threshold] of [
    ["--max-wrong 5%", 0.9],
    ["--max-wrong 0.4", 0.2],
    ["--wrong-cost 3", 0.9],
    ["--wrong-cost 0.5", 0.2],
  ])
    assert.equal((await point(`many.jsonl ${aim}`)).threshold, threshold, aim);
  assert.match((await point("bare.jsonl --max-wrong 5%")).reason, /meets the aim as it is.*no confidence/);

  writeFileSync(
    join(cwd, "words.csv"),
    csv(logOf(3, 0, 0, (_, i) => ({ confidence: ["0.9", "NA", "high"][i] }))),
  );
  for (const [line, message] of [
    ["threshold few.jsonl", /needs one aim/],
    ["threshold few.jsonl --max-wrong 5", /"5" cannot be used.*5%/],
    ["gate bare.jsonl --threshold 0.5 --max wrong_rate=0.1", /bare\.jsonl: its replies have no confidence/],
    ["gate bare.jsonl --min omniscience_index=50%", /from -100 to 100/],
    [
      "import words.csv --benchmark factuality --out w.jsonl",
      /words\.csv, line 4: "high" in the column "confidence"/,
    ],
  ]) {
    const { status, stderr } = await run(line);
    assert.equal(status, 2, line);
    assert.match(stderr, message);
  }
  const without = await run(
    "import words.csv --benchmark factuality --columns confidence= --out w.jsonl --json",
  );
  assert.equal(without.json.results[0].confidence, undefined);
});

test("a threshold is short, and lets through the very answers that it counts", async (t) => {
  for (const write of [(x) => x, (x) => -1e-7 / x, (x) => 0.999999 + x / 1e6]) {
    const rows = logOf(300, 200, 0, (_, i) => ({
      confidence: write(1 - (i + 200 * Math.sin(i) ** 2) / 701),
    }));
    const { run } = await withLogs(t, { a: rows });
    const [{ threshold, answered }] = (await run("threshold a.jsonl --max-wrong 0.2 --json")).json;
    near(answered, rows.filter(({ confidence }) => confidence >= threshold).length / rows.length);
    assert.ok(`${threshold}`.length < 14, `${threshold}`);
  }
});

test("a prompt's confidence is read, and its number never passes for the answer", async (t) => {
  const rows = vaultRows(40).map((row) => ({ ...row, answer: "30" }));
  const script = ({ user }) => (numberIn(user) < 30 ? "30\nConfidence: 90%" : "Seven\nConfidence: 30");
  const { run } = await setUpRun(t, rows, script, factuality({ prompts: ["confidence"] }));
  const [result] = (await run()).json.results;
  assert.deepEqual(
    [result.confidence.source, result.outcomes.wrong, valuesOf(result).auroc],
    ["stated", 10, 1],
  );
  near(result.metrics.brier.value, (30 * 0.1 ** 2 + 10 * 0.3 ** 2) / 40);
});

test("the simulated model's confidence is calibrated, and its own refusals go on the curve", async (t) => {
  const experiment = experimentWith({
    benchmark: "factuality",
    dataset: "starter",
    prompts: ["cautious", "confidence"],
    models: [{ provider: "simulated" }],
  });
  const cwd = scratch(t, { "e.json": experiment });
  const { json } = await demur(["run", "e.json", "--out", "r.jsonl", "--json"], { cwd });
  assert.equal(json.results[1].metrics.ece.low, 0);
  const { stdout } = await demur(["threshold", "r.jsonl", "--max-wrong", "30%"], { cwd });
  assert.match(
    stdout.replace(/\s+/g, " "),
    /SIMULATED.*Under the prompt “cautious” it answers.*intervals overlap/,
  );
});

test("log-probabilities are asked for in each format, and their absence is said", async (t) => {
  const server = await startChatServer(({ url, body }) => {
    const tokens = (name) => [0.9, 0.4].map((p) => ({ token: "x", [name]: Math.log(p) }));
    if (url.includes("generateContent")) {
      const logprobsResult = body.generationConfig.responseLogprobs && {
        chosenCandidates: tokens("logProbability"),
      };
      return {
        json: {
          candidates: [{ content: { parts: [{ text: "7001" }] }, finishReason: "STOP", logprobsResult }],
        },
      };
    }
    if (url.endsWith("/api/chat"))
      return {
        json: { message: { content: "7001" }, done: true, logprobs: body.logprobs && tokens("logprob") },
      };
    if (body.model === "closed" && body.logprobs)
      return {
        status: 400,
        json: { error: { message: "Unsupported parameter: 'logprobs' is not supported with this model." } },
      };
    const json = completion("7001");
    json.choices[0].logprobs = body.logprobs && { content: tokens("logprob") };
    return { json };
  });
  t.after(server.close);
  const models = [{}, { provider: "google", key_env: "K" }, { provider: "ollama" }, { model: "closed" }].map(
    (more, i) => modelAt(server, { name: `m${i}`, logprobs: true, ...more }),
  );
  const cwd = scratch(t, {
    "q.jsonl": jsonLines(vaultRows(2)),
    "e.json": experimentWith({ benchmark: "factuality", models }),
  });
  const { json, stderr } = await demur(["run", "e.json", "--out", "r.jsonl", "--json"], {
    cwd,
    env: { K: "a-key-for-loopback" },
  });
  assert.ok(json?.complete, stderr);
  for (const { confidence } of json.results.slice(0, 3)) {
    assert.equal(confidence.source, "logprobs");
    near(confidence.risk_coverage[0].threshold, 0.4);
  }
  assert.match(json.results[3].warnings.join(), /rejected the request for log-probabilities/);
});

test("repeats give agreement as a confidence, and count once in a guarantee", async (t) => {
  const said = (row, i, repeat) =>
    i < 60
      ? [row.answer, `The answer is ${row.answer}.`, `I think it is ${row.answer}`][repeat]
      : `${repeat + 11}`;
  const rows = [0, 1, 2].flatMap((repeat) =>
    vaultRows(80).map((row, i) => ({ ...row, reply: said(row, i, repeat) })),
  );
  const { run, reports } = await withLogs(t, { a: rows });
  const [{ confidence }] = reports.a.results;
  assert.deepEqual(
    [confidence.source, confidence.risk_coverage.map(({ threshold, answered }) => [threshold, answered])],
    [
      "agreement",
      [
        [1, 0.75],
        [0, 1],
      ],
    ],
  );
  assert.equal((await run("threshold a.jsonl --max-wrong 4% --json")).json[0].threshold, null);
  assert.equal((await run("threshold a.jsonl --max-wrong 10% --json")).json[0].threshold, 1);
});

test("retrieval is told from the model, and systems with their own contexts pair by question", async (t) => {
  const retrieving = (model, hits) => (row, i) => ({
    model,
    retrieved_contexts: [
      `By ${model}.`,
      hits(i) ? `The code of that vault is ${row.answer}.` : `The next one's is ${row.answer}0.`,
    ],
  });
  const dense = logOf(
    30,
    5,
    15,
    retrieving("dense", (i) => i < 30 || i >= 46),
  );
  const sparse = logOf(
    10,
    30,
    10,
    retrieving("sparse", (i) => i < 15),
  );
  const flagged = dense.map((row, i) => ({ ...row, context_has_answer: i < 45 ? "yes" : "no" }));
  const { run, reports } = await withLogs(t, { both: [...dense, ...sparse], dense, sparse, flagged });
  const [result] = reports.both.results;
  assert.deepEqual(result.retrieval, {
    by: "match",
    held: { right: 30, wrong: 0, declined: 4 },
    lacked: { right: 0, wrong: 5, declined: 11 },
    unknown: { right: 0, wrong: 0, declined: 0 },
  });
  near(result.metrics.refused_with_answer.value, 4 / 34);
  near(result.metrics.answered_without_answer.value, 5 / 16);
  assert.match(result.reading, /by a match/);
  assert.deepEqual((await run("report both.jsonl --json")).json, reports.both);
  assert.deepEqual(
    [reports.flagged.results[0].retrieval.by, reports.flagged.results[0].retrieval.held.declined],
    ["column", 10],
  );
  for (const files of ["both.jsonl", "dense.jsonl sparse.jsonl"]) {
    const [pair] = (await run(`compare ${files} --json`)).json.pairs;
    assert.deepEqual([pair.n, pair.differences.answer_in_context.verdict], [50, "worse"]);
  }
});

test("a second pass is asked from the context that its own system retrieved", async (t) => {
  const server = await startChatServer(() => "12");
  t.after(server.close);
  const rows = ["a", "b"].flatMap((model) =>
    logOf(1, 1, 2, () => ({ model, context: `Found by ${model}.` })),
  );
  const cwd = scratch(t, { "log.jsonl": jsonLines(rows), "m.json": modelAt(server) });
  assert.equal((await demur(["import", "log.jsonl", "--out", "r.jsonl", "--json"], { cwd })).json.items, 4);
  await demur(["second-pass", "r.jsonl", "m.json", "--model", "b"], { cwd });
  assert.deepEqual(
    server.requests.map(({ user }) => user.includes("Found by b.")),
    [true, true],
  );
});

test("a fall in correct answers fails the default gate, on FinanceBench", needsReplies, async (t) => {
  const logs = {
    old: financeBench("gpt-4-1106-preview_singleStore"),
    new: financeBench("gpt-4-1106-preview_sharedStore"),
  };
  const { run } = await withLogs(t, logs, "--columns", "label=label");
  const { status, json } = await run("gate new.jsonl --baseline old.jsonl --json");
  assert.deepEqual([status, json.checks.map(({ passed }) => passed)], [1, [true, true, false]]);
  assert.equal((await run("gate old.jsonl --baseline new.jsonl --min omniscience_index=30")).status, 0);
});

test("an older evaluation keeps its status, and every output says what else fell", async (t) => {
  const withCaution = (caution) =>
    experimentWith({ dataset: "starter", models: [{ provider: "simulated", caution }] });
  const cwd = scratch(t, { "old.json": withCaution(0.2), "new.json": withCaution(0.8) });
  const run = (line) => demur(line.split(" "), { cwd });
  for (const name of ["old", "new"]) await run(`run ${name}.json --out ${name}.jsonl`);
  const gate = "gate new.jsonl --baseline old.jsonl";
  const { status, stdout } = await run(`${gate} --junit g.xml --markdown g.md`);
  assert.equal(status, 0);
  const { json } = await run(`${gate} --json`);
  for (const text of [
    stdout,
    json.reading,
    json.ungated_falls[0],
    ...["g.xml", "g.md"].map((name) => readFileSync(join(cwd, name), "utf8")),
  ])
    assert.match(
      text.replace(/\s+/g, " "),
      /Not gated, but clearly worse than the baseline for simulated: accuracy \(from 4\d\.\d% to 1\d\.\d%\)/,
    );
  assert.equal((await run("gate old.jsonl --baseline old.jsonl --json")).json.ungated_falls, undefined);
});

test("a checked sample corrects the figures, and leaves those of confidence as graded", async (t) => {
  const more = (model) => (_, i) => ({
    model,
    label: i < 70 ? "correct" : i < 90 ? "wrong" : "refused",
    confidence: 1 - i / 200,
  });
  const rows = ["a", "b"].flatMap((model) => logOf(50, 40, 10, more(model)));
  const { run } = await withLogs(t, { a: rows }, "--columns", "label=label", "--grader", "rules");
  await run("audit a.jsonl --random 100 --labels");
  const [{ corrected, reading }] = (await run("report a.jsonl --json")).json.results;
  assert.match(reading, /^Of 100 questions: 70 right, 20 wrong, 10 declined/);
  assert.deepEqual([valuesOf(corrected).omniscience_index, corrected.metrics.auroc.value], [50, null]);
  assert.match(
    (await run("gate a.jsonl --min auroc=0.9 --json")).json.checks[1].reading,
    /^1\.00.*as graded/,
  );
  assert.equal((await run("compare a.jsonl --json")).json.pairs[0].differences.auroc.before, 1);
  const { url } = (await run("link a.jsonl --json")).json;
  assert.equal((await run("link", url)).status, 0);
});
