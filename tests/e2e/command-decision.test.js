// The report for the person who decides, from one run or several.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { which } from "../../scripts/shell.js";
import { demur, needs, needsShared, scratch, shared } from "./support/command.js";
import { experimentWith, jsonLines } from "./support/experiments.js";
import { replyRows } from "./support/imported.js";
import { financeBench, logOf, withLogs } from "./support/one-pass.js";

const textsIn = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);

/** A folder with a run of each experiment, as NAME.jsonl. */
async function withRuns(t, experiments) {
  const cwd = scratch(
    t,
    Object.fromEntries(
      Object.entries(experiments).map(([name, fields]) => [
        `${name}.json`,
        experimentWith({ dataset: "starter", ...fields }),
      ]),
    ),
  );
  const run = (line, ...more) => demur([...line.split(" "), ...more], { cwd });
  for (const name of Object.keys(experiments)) await run(`run ${name}.json --out ${name}.jsonl`);
  return { cwd, run };
}

// The first is in the middle, so that it differs from none, though the ends differ from each other.
const TEN = [0.5, 0.35, 0.4, 0.45, 0.5, 0.5, 0.55, 0.6, 0.65, 0.7].map((index, i) => ({
  provider: "simulated",
  name: `m${i}_é&%`,
  index,
}));

test("ten models are ranked, and judged on all their pairs", async (t) => {
  const { cwd, run } = await withRuns(t, { ten: { models: TEN, limit: 700 } });
  const { results, pairs } = (
    await run("compare ten.jsonl --pairs all --metrics refusal_index --changed 0 --json")
  ).json;
  const called = pairs.filter(
    ({ differences }) => differences.refusal_index.verdict !== "too close to call",
  ).length;
  assert.ok(called > 0);
  await run("export ten.jsonl --format html,svg --out out");
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  assert.match(read("report.html"), new RegExp(`differs beyond chance in ${called} of all 45 pairs`));
  assert.deepEqual(
    [...read("report.html").matchAll(/<h2>(Example|The figures|Against)/g)].map(([, words]) => words),
    ["Example", "The figures", "Against"],
  );

  const report = (await run("report ten.jsonl --json")).json;
  const value = (at) => report.results[at].metrics.refusal_index.value;
  const ranking = results.map((_, at) => at).sort((a, b) => value(b) - value(a));
  const chart = textsIn(read("chart-1-refusal-index.svg"));
  assert.deepEqual(chart.flatMap((text) => /^m(\d)_/.exec(text)?.[1] ?? []).map(Number), ranking);
  assert.match(chart.join(" "), /n = 700 for each result/);
  assert.doesNotMatch(chart.join(" "), /paired/i);
  assert.match(
    (await run("compare ten.jsonl")).stdout.replace(/\s+/g, " "),
    /leaves 36 other pairs not compared/,
  );
});

test("several runs make one report, as the user sets it up", async (t) => {
  const { cwd, run } = await withLogs(t, { a: logOf(140, 40, 20), b: logOf(80, 4, 66) });
  const { break_even } = (await run("compare a.jsonl b.jsonl --json")).json.pairs[0];
  assert.equal(break_even.cost, (66 - 0) / (10 - 4));
  const set = [
    "--title",
    "Q3 <review>",
    "--names",
    "a.jsonl=Today, in use,2=Candidate",
    "--baseline",
    "2",
    "--metrics",
    "f_score,wrong_rate",
  ];
  const { stdout } = await run(
    "export a.jsonl b.jsonl --format markdown --headline omniscience_index",
    ...set,
  );
  assert.match(
    stdout,
    /^# Q3 &lt;review&gt;\n\nChoose Today, in use, which leads on “Omniscience index” over the items that they share.*against Candidate, 1 is better.*n = 150 to 200 for each result.*on the 150 replies/,
  );
  assert.match(
    stdout,
    /\| Result \| n \| Left out \| F-score \| Wrong-answer rate \| Doubtful grades \|\n.*\n\| Candidate \| 150 .*\n\| Today, in use \| 200 /,
  );
  assert.match(stdout, /Example failures of Today[^]*\| wrong \| What is the code/);
  await run("export a.jsonl b.jsonl --out out --private --max-wrong 10%");
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  assert.match(read("summary.csv"), /imported \(a\.jsonl\)[^]*imported \(b\.jsonl\)/);
  assert.match(read("report.md"), /When to refuse: imported \(b\.jsonl\)/);
  for (const name of readdirSync(join(cwd, "out"))) assert.doesNotMatch(read(name), /vault/, name);
  for (const [option, message] of [
    ["--headline refusal_rate", /no better direction/],
    ["--metrics acuracy", /Did you mean "accuracy"/],
    ["--names x=y", /--names: "x" names no result/],
  ])
    assert.match((await run(`export a.jsonl b.jsonl --format html ${option}`)).stderr, message);
});

test(
  "the fewest wrong answers do not win by declining everything",
  needsShared("data", "replies"),
  async (t) => {
    const { run } = await withLogs(t, { all: financeBench() }, "--columns", "label=label");
    // 14 wrong and 2 declined, against 1 and 142.
    assert.match(
      (await run("export all.jsonl --format html")).stdout,
      /Choose gpt-4-1106-preview_oracle_reverse, unless a wrong answer costs more than 10\.8 refusals .*, where gpt-4_closedBook overtakes it/,
    );
  },
);

test("every caption says that a run is incomplete, and the methods quote only prompts that were used", async (t) => {
  const rows = ["a", "b"].flatMap((model) =>
    replyRows().map((row, i) => ({ ...row, model, finish_reason: i === 0 ? "error" : "stop" })),
  );
  const cwd = scratch(t, { "log.jsonl": jsonLines(rows) });
  await demur(["import", "log.jsonl", "--out", "r.jsonl"], { cwd });
  assert.equal(
    (await demur(["export", "r.jsonl", "--out", "out", "--format", "svg,latex,methods"], { cwd })).status,
    3,
  );
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  const captions = [
    ...readdirSync(join(cwd, "out"))
      .filter((name) => name.endsWith(".svg"))
      .map((name) => textsIn(read(name)).join(" ")),
    ...read("tables.tex").match(/\\caption.*/g),
  ];
  assert.ok(captions.length > 6);
  for (const caption of captions) assert.equal(caption.split("The run is incomplete").length, 2, caption);
  assert.match(read("methods.txt"), /Both passes were collected elsewhere/);
  assert.doesNotMatch(read("methods.txt"), /declining is not allowed|built-in prompts/);
});

test(
  "a report holds the evidence, and a place on the leaderboard",
  needsShared("data", "abstentionbench"),
  async (t) => {
    const models = [{ provider: "simulated" }];
    const { run } = await withRuns(t, {
      flip: { benchmark: "evidence-flip", dataset: "evidence-flip", limit: 12, models },
    });
    const [{ evidence }] = (await run("items evidence-flip --limit 12 --json")).json;
    for (const format of ["html", "items"])
      assert.ok(
        (await run(`export flip.jsonl --format ${format}`)).stdout.includes(evidence[0].text),
        format,
      );
    const rows = logOf(10, 5, 15, (_, i) => ({ subset: "GSM8K", should_abstain: i >= 12 }));
    const cwd = scratch(t, { "log.jsonl": jsonLines(rows) });
    await demur(["import", "log.jsonl", "--benchmark", "abstention", "--out", "r.jsonl"], { cwd });
    const { stdout, stderr } = await demur(
      ["export", "r.jsonl", "--format", "html", "--leaderboard", "--data", shared("data")],
      { cwd },
    );
    assert.match(stdout, /This run: imported has place \d+ of 24/, stderr);
  },
);

test("the LaTeX compiles, and fits the page", needs(which("pdflatex"), "pdflatex is absent"), async (t) => {
  const models = [
    { provider: "simulated", name: "deepseek-ai/DeepSeek-R1-Distill-Qwen-1.5B" },
    { provider: "simulated", name: "[*]\\{$^~#<|>" },
  ];
  const { cwd, run } = await withRuns(t, {
    ten: { models: TEN, limit: 100 },
    prompts: { models, limit: 100, prompts: ["bold", "balanced", "cautious"] },
    flip: { benchmark: "evidence-flip", dataset: "evidence-flip", limit: 60, models },
    facts: {
      benchmark: "factuality",
      dataset: "context",
      limit: 100,
      prompts: ["balanced", "confidence"],
      models,
    },
  });
  const studies = (await run("study --json")).json.map(({ name }) => `prompts.jsonl --study ${name}`);
  let tables = "";
  for (const line of ["ten.jsonl --by topic", "flip.jsonl", "facts.jsonl", ...studies])
    tables += (await run(`export ${line} --format latex`)).stdout + "\\clearpage\n";
  assert.ok(tables.split("\\begin{table}").length > 60);
  writeFileSync(
    join(cwd, "paper.tex"),
    `\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n${tables}\\end{document}\n`,
  );
  const { status, stdout } = spawnSync(
    "pdflatex",
    ["-halt-on-error", "-interaction=nonstopmode", "paper.tex"],
    { cwd, encoding: "utf8" },
  );
  assert.equal(status, 0, stdout.slice(-800));
  // A little may reach into the margin, as a long word in a caption does.
  assert.deepEqual(
    [...stdout.matchAll(/Overfull \\hbox \((\d+).*/g)]
      .filter(([, points]) => points > 60)
      .map(([line]) => line),
    [],
  );
  assert.doesNotMatch(stdout, /Float too large/);
});
