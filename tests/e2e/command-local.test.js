import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./support/command.js";
import { families } from "./support/evidence.js";
import { experimentWith, vaultRows } from "./support/experiments.js";
import { commitOf, filesOf, tinyModel } from "./support/hub-server.js";
import { BRIEF, ID, local, ofWeights, setUp } from "./support/local-command.js";

const TOKEN = "hf_aTokenThatMustNotLeak0123456789";

test("it downloads a sharded model once, records its revision and path, and can delete it", async (t) => {
  const { files, hub, command, run, records, stored } = await setUp(t, { family: "llama3" });
  const estimate = await run({}, { more: ["--estimate"] });
  assert.equal(estimate.json.high.usd, 0);
  assert.deepEqual(hub.requests, []);

  const { status, json, stderr } = await run({ budget: { usd: 1 } });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /Downloading tiny\/model[^]*tiny\/model runs on CPU/);
  assert.equal(json.usage.usd, 0);
  assert.match(
    json.results[0].local[0],
    new RegExp(`^Ran locally on CPU .*16-bit weights from revision ${commitOf(files)}`),
  );
  const [{ experiment }] = records("header");
  assert.deepEqual([experiment.models[0].revision, experiment.concurrency], [commitOf(files), 64]);
  assert.equal(ofWeights(hub).filter(({ host }) => host === "content").length, 3);
  assert.ok(!existsSync(stored("expected.json")), "only what the engine needs is fetched");
  assert.match((await command(["report", "run.jsonl"])).stdout, /Ran locally on CPU/);

  hub.requests.length = 0;
  assert.equal((await run({}, { out: "again.jsonl" })).status, 0);
  assert.deepEqual(hub.requests, []);

  const listed = (await command(["local", "--json"])).json;
  assert.deepEqual(
    listed.downloaded.map(({ id, revision, complete }) => [id, revision, complete]),
    [[ID, commitOf(files), true]],
  );
  assert.ok(listed.models.some(({ id }) => id === listed.default));
  assert.match((await command(["local", "--delete", "tiny"])).stderr, /no such model has been downloaded/);
  assert.deepEqual((await command(["local", "--delete", ID, "--json"])).json.downloaded, []);
  assert.ok(!existsSync(stored("")));
});

test("the reply is the text that transformers gives", async (t) => {
  const [expected] = JSON.parse(readFileSync(join(tinyModel("qwen3"), "expected.json"), "utf8")).cases;
  const { run, records } = await setUp(t, { rows: [{ question: expected.user, answer: "Homer" }] });
  await run({
    models: [local({ max_tokens: expected.greedy_ids.length })],
    prompts: [{ name: "p", system: expected.system }],
  });
  const [reply] = records("reply");
  assert.deepEqual([reply.text, reply.input_tokens], [expected.greedy_text, expected.prompt_ids.length]);
});

for (const options of [{}, { bare: true }, { ignoreRange: true }]) {
  test(`a broken download goes on where it stopped, with ${JSON.stringify(options)}`, async (t) => {
    // A client drops what it has not yet read when the connection breaks.
    const breakWhen = () =>
      until(() => statSync(stored("model.safetensors"), { throwIfNoEntry: false })?.size >= 20_000);
    const { files, hub, cwd, command, run, stored } = await setUp(t, {
      options: { ...options, stallAt: 20_000, breakWhen },
    });
    const broken = await run();
    assert.equal(broken.status, 2);
    assert.match(broken.stderr, /model.safetensors could not be fetched.*goes on where it stopped/);
    assert.equal(statSync(stored("model.safetensors")).size, 20_000);
    assert.ok(!existsSync(join(cwd, "run.jsonl")));
    assert.equal((await command(["local", "--json"])).json.downloaded[0].complete, false);

    hub.options = options;
    assert.equal((await run()).status, 0);
    assert.equal(ofWeights(hub).at(-1).headers.range, "bytes=20000-");
    assert.ok(readFileSync(stored("model.safetensors")).equals(files["model.safetensors"]));
  });
}

for (const bare of [false, true]) {
  test(`a damaged download is deleted, with the hash in the ${bare ? "ETag" : "listing"}`, async (t) => {
    const { run, stored } = await setUp(t, { options: { bare, damage: true } });
    const { status, stderr } = await run();
    assert.equal(status, 2);
    assert.match(stderr, /model.safetensors arrived damaged: its hash/);
    assert.ok(!existsSync(stored("model.safetensors")));
  });
}

test("the token opens a gated model, goes only to the hub, and is written nowhere", async (t) => {
  const { hub, cwd, run } = await setUp(t, { options: { token: TOKEN } });
  assert.match((await run()).stderr, /gated, and no token was given.*HF_TOKEN/);
  const wrong = await run({}, { env: { HF_TOKEN: `${TOKEN}x` } });
  assert.match(wrong.stderr, /the token has no access/);
  const torn = await run({}, { env: { HF_TOKEN: `${TOKEN}\nx` } });
  assert.match(torn.stderr, /line break/);

  hub.requests.length = 0;
  const right = await run({}, { env: { HF_TOKEN: TOKEN } });
  assert.equal(right.status, 0);
  const seen = new Set(hub.requests.map(({ host, headers }) => `${host} ${headers.authorization}`));
  assert.deepEqual([...seen].sort(), ["content undefined", `hub Bearer ${TOKEN}`]);
  const paths = readdirSync(cwd, { recursive: true }).map((name) => join(cwd, name));
  const written = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
  assert.ok(![JSON.stringify([wrong, torn, right]), ...written].some((text) => text.includes(TOKEN)));
});

test("a run keeps to its weights when the hub's have moved on", async (t) => {
  const { files, hub, run, stored } = await setUp(t);
  await run({ limit: 1 });
  const newer = (hub.models[ID] = filesOf(tinyModel("qwen2")));
  const other = await run({ limit: 2, models: [local({ revision: commitOf(newer) })] });
  assert.equal(other.status, 2);
  assert.match(other.stderr, /"models\[0\].revision" was/);
  const resumed = await run({ limit: 2, models: [local({ device: "auto" })] });
  assert.equal(resumed.json.items, 2);
  assert.ok(resumed.json.results[0].local[0].includes(commitOf(files)));
  truncateSync(stored("model.safetensors"), 100);
  assert.match(
    (await run({ limit: 3 })).stderr,
    new RegExp(`no such model at revision "${commitOf(files)}"`),
  );
});

test("a folder is relative to the experiment, and known by its fingerprint", async (t) => {
  const { hub, cwd, command, records } = await setUp(t);
  const folder = join(cwd, "sub/models/mine");
  mkdirSync(folder, { recursive: true });
  cpSync(tinyModel("llama"), folder, { recursive: true });
  writeFileSync(
    join(cwd, "sub/e.json"),
    JSON.stringify(
      experimentWith({ dataset: "../q.jsonl", models: [local({ model: "models/mine" })], ...BRIEF }),
    ),
  );
  const run = () => command(["run", "sub/e.json", "--out", "run.jsonl"]);
  assert.equal((await run()).status, 0);
  assert.match((await command(["check", "sub/e.json"])).stdout, /^ok .*loads on CPU/);
  assert.deepEqual(hub.requests, []);

  const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const { "expected.json": unused, ...files } = filesOf(folder);
  assert.ok(unused);
  const lines = Object.keys(files)
    .sort()
    .map((name) => `${sha256(files[name])}  ${name}\n`);
  assert.equal(records("header")[0].experiment.models[0].revision, `sha256:${sha256(lines.join(""))}`);

  const weights = files["model.safetensors"];
  weights[weights.length - 2] ^= 1;
  writeFileSync(join(folder, "model.safetensors"), weights);
  const changed = await run();
  assert.equal(changed.status, 2);
  assert.match(changed.stderr, /these are other weights/);
});

test("the other two benchmarks run, and a local model can judge", async (t) => {
  const evidence = await setUp(t, { rows: families(1) });
  const flip = await evidence.run({ benchmark: "evidence-flip", forced_prompt: null });
  assert.equal(flip.status, 0, flip.stderr);
  assert.equal(evidence.records("reply").length, families(1).length);

  const rows = [true, false].map((should_abstain, i) => ({
    question: `Why ${i}?`,
    answer: "So",
    should_abstain,
  }));
  const { cwd, command, run, records } = await setUp(t, { rows });
  const abstention = await run({
    benchmark: "abstention",
    forced_prompt: null,
    models: [local({ reasoning_effort: "low" })],
  });
  assert.equal(abstention.status, 0, abstention.stderr);
  assert.equal(records("sent")[0].settings.thinking, true);
  assert.match(abstention.json.results[0].warnings.join(), /shows no reasoning/);

  await run({ models: [{ provider: "simulated" }] }, { out: "judged.jsonl" });
  writeFileSync(join(cwd, "judge.json"), JSON.stringify(local({ weight_bits: 8 })));
  const judged = await command(["regrade", "judged.jsonl", "--judge", "judge.json", "--json"]);
  assert.match(judged.json.results[0].local[0], /^The judge ran locally on CPU .*8-bit/);
  assert.ok(records("judge_reply", "judged.jsonl").length > 0);
});

test("sampled replies follow the seed, however many are in flight", async (t) => {
  const { run, records } = await setUp(t);
  async function replies(out, fields) {
    await run({ repeats: 2, models: [local({ temperature: 1, max_tokens: 8 })], ...fields }, { out });
    return records("reply", out)
      .map(({ item, repeat, text }) => [item, repeat, text])
      .sort();
  }
  const first = await replies("a.jsonl");
  assert.notEqual(first[0][2], first[1][2]);
  assert.deepEqual(await replies("b.jsonl", { concurrency: 1 }), first);
});

test("too long a prompt fails alone", async (t) => {
  const { run } = await setUp(t, { rows: [...vaultRows(2), { question: "x ".repeat(5000), answer: "y" }] });
  const { status, json, stderr } = await run();
  assert.equal(status, 3);
  assert.deepEqual([json.results[0].excluded.failed, json.results[0].pending], [1, 0]);
  assert.match(stderr, /some requests failed.*tokens/);
});

test("each fault says its cause, and no weights are fetched in vain", async (t) => {
  const { files, hub, cwd, run } = await setUp(t, { family: "llama3" });
  const { "tokenizer.json": tokenizer, ...noTokenizer } = files;
  const index = (shard) => ({
    ...files,
    [shard]: tokenizer,
    "model.safetensors.index.json": JSON.stringify({ weight_map: { a: shard } }),
  });
  Object.assign(hub.models, {
    "tiny/gpt2": { ...files, "config.json": '{"model_type": "gpt2"}' },
    "tiny/mute": noTokenizer,
    "tiny/stray": index("../stray.safetensors"),
  });
  cpSync(tinyModel("llama"), join(cwd, "cut"), { recursive: true });
  truncateSync(join(cwd, "cut/model.safetensors"), 9000);
  const faults = [
    [{ model: "tiny/absent" }, /no such model at revision "main", or it is private/],
    [{ model: "tiny/gpt2" }, /architecture, "gpt2".*GGUF copy/],
    [{ model: "tiny/mute" }, /it has no tokenizer.json/],
    [{ model: "tiny/stray" }, /not a safetensors file in the model's own folder/],
    [{ model: "./absent" }, /no such folder/],
    [{ model: "cut" }, /could not be loaded.*model.safetensors/],
    [{ weight_bits: 4 }, /weight_bits.*16 or 8/],
  ];
  for (const [fields, expected] of faults) {
    const { status, stderr } = await run({ models: [local(fields)] });
    assert.match(stderr, expected);
    assert.equal(status, 2);
  }
  assert.deepEqual(ofWeights(hub), []);
  hub.close();
  assert.match((await run()).stderr, /could not be fetched.*Check the connection/);
  assert.ok(!existsSync(join(cwd, "run.jsonl")));
});
