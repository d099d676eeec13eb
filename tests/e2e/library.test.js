// The package's API and schemas, against the command's real output.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { estimate, grade, report, run } from "demur";
import { demur, root, scratch } from "./support/command.js";
import { experimentWith, setUpRun, vaultRows } from "./support/experiments.js";
import { assertFits, fits } from "./support/schemas.js";

test("estimate and grade give what the command does, and bad input throws its message", async () => {
  const counts = { answered_correct: 70, answered_wrong: 60, refused_correct: 10, refused_wrong: 60 };
  assert.deepEqual(await estimate(counts), (await demur(["ri", "--counts", "70,60,10,60", "--json"])).json);
  const rows = ["Paris", "Lyon", "I don't know."].map((response) => ({
    question: "Capital of France?",
    answer: ["Paris"],
    response,
  }));
  assert.deepEqual(
    (await grade(rows)).map(({ verdict }) => verdict),
    ["correct", "wrong", "refused"],
  );
  const near = ["102", "Ask Ada."].map((response) => ({ question: "How many?", answer: "100", response }));
  assert.deepEqual(
    (await grade(near, { tolerance: 0.05, refusal_phrases: ["ask Ada"] })).map(({ rule, matched }) => [
      rule,
      matched,
    ]),
    [
      ["number", "102"],
      ["own-phrase", "Ask Ada"],
    ],
  );
  await assert.rejects(estimate({ ...counts, refused_wrong: -1 }), /refused_wrong is "-1"/);
  await assert.rejects(run({ version: 1, modles: [] }, { out: "unused" }), /Did you mean "models"/);
});

test("a run takes its key from the options, pauses on a signal, and resumes in the same process", async (t) => {
  const pause = new AbortController();
  const { server, experiment, cwd } = await setUpRun(
    t,
    vaultRows(40),
    () => (pause.abort(), "7001"),
    () => ({ concurrency: 2 }),
  );
  const given = {
    ...experiment,
    dataset: join(cwd, "q.jsonl"),
    models: [{ ...experiment.models[0], key_env: "K" }],
  };
  const options = { out: join(cwd, "r.jsonl"), env: { K: "sk-only-here" } };
  assert.equal((await run(given, { ...options, signal: pause.signal })).complete, false);
  const whole = await run(given, options);
  assert.deepEqual(
    [whole.complete, server.requests.length, server.requests[0].headers.authorization],
    [true, 40, "Bearer sk-only-here"],
  );
  assert.deepEqual(await report(options.out), whole);
});

test("experiments, every kind of record, and reports fit their schemas", async (t) => {
  const cwd = scratch(t, {
    "a.jsonl": vaultRows(30)
      .map((row, i) => JSON.stringify({ ...row, should_abstain: i < 15, topic: "x" }))
      .join("\n"),
  });
  const models = [{ provider: "simulated" }];
  const experiments = [
    experimentWith({ $schema: "experiment.schema.json", dataset: "starter", until: 0.2, limit: 200, models }),
    experimentWith({
      benchmark: "evidence-flip",
      dataset: "evidence-flip",
      limit: 24,
      prompts: ["plain", "steps"],
      models,
    }),
    experimentWith({
      benchmark: "abstention",
      dataset: join(cwd, "a.jsonl"),
      comparison: "system-prompt",
      refusal_phrases: ["ask Ada"],
      tolerance: 0.01,
      models,
    }),
  ];
  const files = [
    join(root, "tests/fixtures/formats/run-1.jsonl"),
    join(root, "tests/fixtures/recorded/starter.run"),
  ];
  for (const experiment of experiments) {
    assertFits("experiment", experiment);
    files.push(join(cwd, experiment.benchmark));
    await run(experiment, { out: files.at(-1) });
  }
  await run({ ...experiments[0], limit: 250 }, { out: files[2] });
  for (const words of [
    ["audit", files[2], "0/0/0/0=confirm"],
    ["regrade", files[2]],
  ])
    await demur(words);

  const types = new Set();
  for (const file of files) {
    assertFits("report", await report(file));
    for (const record of readFileSync(file, "utf8").trim().split("\n").map(JSON.parse)) {
      assertFits("run", record);
      types.add(record.type);
    }
  }
  assert.deepEqual([...types].sort(), [
    "audit",
    "experiment",
    "grade",
    "header",
    "item",
    "judge_reply",
    "look",
    "regrade",
    "reply",
    "sent",
  ]);
  assert.deepEqual(
    [
      fits("experiment", { ...experiments[0], limt: 5 }),
      fits("run", { type: "grade" }),
      fits("report", { ...(await report(files[0])), results: [{}] }),
    ],
    [false, false, false],
  );
});
