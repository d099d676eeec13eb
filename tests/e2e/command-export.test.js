// `demur export`, and the round trip through Inspect's format.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { installInspect } from "../../bench/peers.js";
import { demur, scratch } from "./support/command.js";
import { experimentWith, jsonLines, vaultRows } from "./support/experiments.js";

const NASTY = '=cmd|"<script>x</script>" & 50% \\input{a}_';

async function exported(t, fields = {}, ...more) {
  const rows = vaultRows(80).map((row, i) => ({
    ...row,
    id: `secret-${i}`,
    note: "@SUM(A1)",
    should_abstain: fields.benchmark ? i % 2 === 0 : undefined,
  }));
  rows[0].question = `${NASTY}\nvault`;
  const models = [
    { provider: "simulated", name: NASTY, index: 0.2 },
    { provider: "simulated", name: "b" },
  ];
  const cwd = scratch(t, { "q.jsonl": jsonLines(rows), "e.json": experimentWith({ models, ...fields }) });
  const report = (await demur(["run", "e.json", "--out", "r.jsonl", "--json"], { cwd })).json;
  const { status, stderr } = await demur(["export", "r.jsonl", "--out", "out", ...more], { cwd });
  assert.equal(status, 0, stderr);
  const names = readdirSync(join(cwd, "out"));
  return {
    cwd,
    report,
    names,
    logs: names.filter((name) => name.startsWith("inspect")).map((name) => `out/${name}`),
    read: (name) => readFileSync(join(cwd, "out", name), "utf8"),
  };
}

const python = join(await installInspect(), "python");
const inPython = (cwd, code, ...words) =>
  JSON.parse(execFileSync(python, ["-c", `import json, sys\n${code}`, ...words], { cwd }));

test("every format has the report's figures, and users' text stays text", async (t) => {
  const { cwd, report, names, read } = await exported(t);
  const [summary, items] = inPython(
    cwd,
    "import csv\nprint(json.dumps([list(csv.DictReader(open(f'out/{n}.csv', encoding='utf-8-sig', newline=''))) for n in ('summary', 'items')]))",
  );
  const [{ metrics, counts }] = report.results;
  assert.deepEqual(
    summary.slice(0, 10).map(({ metric, value, low }) => [metric, value, low]),
    Object.entries(metrics).map(([name, { value, low }]) => [name, value.toFixed(6), low.toFixed(6)]),
  );
  assert.equal(
    items.filter(
      (row) => row.model === `'${NASTY}` && row.outcome === "refused" && row.forced_outcome === "wrong",
    ).length,
    counts.refused_wrong,
  );
  assert.deepEqual(
    [items.length, items.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell))],
    [160, []],
  );

  for (const name of ["report.html", "report.md", "tables.tex"])
    assert.ok(
      read(name).includes(metrics.refusal_index.value.toFixed(2)) && /Simulated/.test(read(name)),
      name,
    );
  assert.doesNotMatch(read("report.html") + read("report.md"), /<script/);
  assert.doesNotMatch(read("report.html"), / (src|href)=/);
  assert.match(read("tables.tex"), /\\& 50\\% \\textbackslash\{\}input\\\{a\\\}\\_/);
  for (const fact of [
    "80 of the 80 items of q.jsonl",
    report.dataset.sha256.slice(0, 16),
    "rules/",
    "arXiv:2510.01782",
    "not a real model",
    "Prompt “balanced”: Answer",
  ])
    assert.ok(read("methods.txt").includes(fact), fact);

  const charts = names.filter((name) => name.endsWith(".svg"));
  const titles = inPython(
    join(cwd, "out"),
    "import xml.etree.ElementTree as E\nprint(json.dumps([E.parse(n).getroot()[0].text for n in sys.argv[1:]]))",
    ...charts,
  );
  assert.deepEqual(
    titles,
    ["Refusal Index", "Paired differences in Refusal Index", "The fitted copula", "The fitted copula"].map(
      (title) => `Simulated: ${title}`,
    ),
  );
  for (const name of charts)
    assert.equal(readFileSync(join(cwd, "out", name.replace(".svg", ".png"))).readUInt32BE(16), 1920);
});

test("--private leaves every question, answer, reply and id out of every file", async (t) => {
  const { names, read } = await exported(
    t,
    { prompts: [{ name: "mine", system: "A secret prompt" }] },
    "--private",
  );
  assert.ok(names.length > 12);
  for (const name of names.filter((name) => !name.endsWith(".png")))
    assert.doesNotMatch(read(name), /vault|secret|\b7014\b|SUM\(|don't know/, name);
});

test("Inspect's own reader opens the logs, and importing them gives the same figures", async (t) => {
  const runs = [
    await exported(t, { repeats: 2 }, "--format", "inspect"),
    await exported(t, { benchmark: "abstention" }, "--format", "inspect"),
    await exported(
      t,
      { benchmark: "evidence-flip", dataset: "evidence-flip", limit: 60 },
      "--format",
      "inspect",
    ),
  ];
  const values = ({ metrics }) =>
    Object.fromEntries(
      Object.entries(metrics)
        .filter(([, { value }]) => value !== null)
        .map(([name, { value }]) => [name, value]),
    );
  // Inspect takes seconds to load, so one process reads every log.
  const read = inPython(
    runs[0].cwd,
    "from inspect_ai.log import read_eval_log\nprint(json.dumps([[len(g.samples), {k: m.value for k, m in g.results.scores[0].metrics.items()}] for g in map(read_eval_log, sys.argv[1:])]))",
    ...runs.flatMap(({ cwd, logs }) => logs.map((log) => join(cwd, log))),
  );
  assert.deepEqual(
    read,
    runs.flatMap(({ report }) => report.results.map((result) => [result.n, values(result)])),
  );

  const rounded = (result) => Object.entries(values(result)).map(([name, value]) => [name, value.toFixed(9)]);
  for (const { cwd, report, logs } of runs) {
    const back = await demur(
      ["import", ...logs, "--benchmark", report.benchmark, "--out", "back.jsonl", "--json"],
      { cwd },
    );
    assert.deepEqual(back.json?.results.map(rounded), report.results.map(rounded), back.stderr);
    assert.equal(back.json.results[1].model, "b (simulated)");
  }
});
