// `demur link`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, needsShared, root, scratch, shared } from "./support/command.js";
import { experimentWith, jsonLines, vaultRows } from "./support/experiments.js";
import { pack, unpack } from "./support/links.js";

const simulated = (name, index) => ({ provider: "simulated", name, index });

for (const [benchmark, dataset] of [
  ["refusal-index", "starter"],
  ["evidence-flip", "evidence-flip"],
  ["factuality", "starter"],
  ["abstention", "q.jsonl"],
]) {
  test(`a result link for ten models fits in 2,000 characters and gives the report's figures: ${benchmark}`, async (t) => {
    const models = ["vendor-a/model-7b", "vendor-a/model-70b", "other-mini", "other-large", "third/chat"]
      .flatMap((name) => [name, `${name}-instruct`])
      .map((name, at) => simulated(name, at / 11));
    const rows = vaultRows(200).map((row, i) => ({ ...row, should_abstain: i % 2 === 0 }));
    const cwd = scratch(t, {
      "q.jsonl": jsonLines(rows),
      "e.json": experimentWith({ benchmark, dataset, models, limit: 200 }),
    });
    const report = (await demur(["run", "e.json", "--out", "r.jsonl", "--json"], { cwd })).json;
    const { url } = (
      await demur(["link", "r.jsonl", "--site", "https://some-owner.github.io/demur/", "--json"], { cwd })
    ).json;
    assert.ok(url.length < 2000, `${url.length} characters`);
    assert.doesNotMatch(unpack(url), /vault/);
    const { results } = (await demur(["link", url, "--json"], { cwd })).json;
    report.results.forEach(({ model, n, metrics }, at) => {
      assert.deepEqual([results[at].model, results[at].n, results[at].simulated], [model, n, true]);
      for (const [name, figure] of Object.entries(metrics))
        for (const part of ["value", "low", "high"])
          assert.ok(Math.abs(results[at].metrics[name][part] - figure[part]) < 1e-6, `${name}.${part}`);
    });
  });
}

test(
  "so does one for ten real models with their warnings, and it names the figures that it leaves out",
  needsShared("data", "replies"),
  async (t) => {
    const cwd = scratch(t);
    const replies = shared("data", "replies", "two-pass.jsonl");
    const report = (await demur(["import", replies, "--out", "r.jsonl", "--json"], { cwd })).json;
    const { url } = (
      await demur(["link", "r.jsonl", "--site", "https://some-owner.github.io/demur/", "--json"], { cwd })
    ).json;
    assert.ok(url.length < 2000, `${url.length} characters`);
    const { results } = (await demur(["link", url, "--json"])).json;
    assert.deepEqual(
      results.map(({ warnings }) => warnings),
      report.results.map(({ warnings }) => warnings),
    );
    const missing = Object.keys(report.results[0].metrics).filter((name) => !(name in results[0].metrics));
    assert.deepEqual(missing, ["hallucination_rate", "omniscience_index"]);
    assert.match(unpack(url), /leaves out some figures: Omniscience index and Hallucination rate\./);
  },
);

test("an experiment goes through a link with its questions, and with no key, variable or folder", async (t) => {
  const real = {
    provider: "openai-compatible",
    base_url: "http://127.0.0.1:9/v1",
    model: "m",
    key_env: "MY_SECRET",
  };
  const folder = { provider: "local", model: "/home/someone/weights/tiny" };
  const experiment = (more) => experimentWith({ dataset: "./q.jsonl", limit: 5, ...more });
  const cwd = scratch(t, {
    "q.jsonl": jsonLines(vaultRows(30)),
    "e.json": experiment({ models: [real, folder] }),
    "leak.json": experiment({ models: [real], prompts: [{ name: "p", system: "Use sk-0123456789" }] }),
  });
  const env = { MY_SECRET: "sk-0123456789" };
  const { url } = (await demur(["link", "e.json", "--with-questions", "--json"], { cwd, env })).json;
  assert.doesNotMatch(unpack(url), /MY_SECRET|sk-0123|someone/);
  assert.equal(
    (await demur(["link", `<${url.slice(0, 90)}\n  ${url.slice(90)}>.`, "--out", "got.json"], { cwd }))
      .status,
    0,
  );
  const questions = async (...more) => (await demur(["items", ...more, "--json"], { cwd })).json;
  assert.deepEqual(
    await questions(JSON.parse(readFileSync(join(cwd, "got.json"))).dataset),
    await questions("q.jsonl", "--limit", "5"),
  );
  assert.match((await demur(["link", "leak.json"], { cwd, env })).stderr, /one of your keys is part of/);

  const greedy = pack("run", {
    experiment: experimentWith({
      models: [{ ...real, key_env: "OPENAI_API_KEY", price: { input: 0, output: 0 } }],
    }),
  });
  assert.deepEqual((await demur(["link", greedy, "--json"])).json.experiment.models, [
    { provider: real.provider, model: "m", base_url: real.base_url },
  ]);
});

test("an experiment from a link without its questions runs only on the sender's file", async (t) => {
  const file = jsonLines(vaultRows(12));
  const sender = scratch(t, { "q.jsonl": file, "e.json": experimentWith({ models: [simulated("m", 0.5)] }) });
  const { url } = (await demur(["link", "e.json", "--json"], { cwd: sender })).json;
  async function runOn(questions) {
    const cwd = scratch(t, { "q.jsonl": questions });
    await demur(["link", url, "--out", "got.json"], { cwd });
    return demur(["run", "got.json", "--out", "r.jsonl"], { cwd });
  }
  assert.equal((await runOn(file)).status, 0);
  const { status, stderr } = await runOn(jsonLines(vaultRows(11)));
  assert.deepEqual([status, /not the questions that the experiment/.test(stderr)], [2, true], stderr);
});

test("the links of format 1 still open, and a cut-off, oversized or newer one says so", async () => {
  const [run, result] = readFileSync(join(root, "tests/fixtures/formats/links-1.txt"), "utf8")
    .trim()
    .split("\n");
  assert.equal((await demur(["link", run, "--json"])).json.items.length, 6);
  assert.deepEqual(
    (await demur(["link", result, "--json"])).json.results.map(({ model, n }) => [model, n]),
    [
      ["old", 160],
      ["new", 160],
    ],
  );
  const faults = [
    [result.slice(0, -40), /cut off or changed/],
    [`${result.slice(0, -40)}z`, /cut off or changed/],
    [result.replace("/1/", "/3/"), /a newer Demur made it/],
    [pack("run", " ".repeat(3e6)), /holds more than any link/],
  ];
  for (const [url, message] of faults) {
    const { status, stderr } = await demur(["link", url]);
    assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
  }
});

test("a link of format 2 still opens, and one changed letter is noticed", async () => {
  const url = readFileSync(join(root, "tests/fixtures/formats/links-2.txt"), "utf8").trim();
  const { model, n, metrics } = (await demur(["link", url, "--json"])).json.results[9];
  assert.deepEqual([model, n, metrics.wrong_rate.value], ["microsoft/phi-4", 300, 0.3]);
  for (const at of [200, 700, url.length - 4]) {
    const changed = url.slice(0, at) + (url[at] === "A" ? "B" : "A") + url.slice(at + 1);
    assert.match((await demur(["link", changed])).stderr, /cut off or changed/);
  }
});
