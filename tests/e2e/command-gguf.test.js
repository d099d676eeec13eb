// GGUF models in the command: from a hub on loopback and from disk, in both engines.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./support/command.js";
import { experimentWith } from "./support/experiments.js";
import { commitOf, filesOf, ggufRepository, tinyGguf, tinyModel } from "./support/hub-server.js";
import { unpack } from "./support/links.js";
import { BRIEF, ID, local, ofWeights, setUp } from "./support/local-command.js";
import { assertFitsSchemas } from "./support/schemas.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const fetched = (hub) => [...new Set(ofWeights(hub).map(({ path }) => path.split("/").slice(5).join("/")))];

for (const [asked, file, engine, weights] of [
  [undefined, "tiny-q4_k_m.gguf", /^Demur$/, "Q4_K_M"],
  ["Q8_0", "foreign/granite-Q8_0.gguf", /^llama\.cpp b\d+$/, "Q8_0"],
]) {
  test(`${file} alone is downloaded, the run names its engine, and it runs again with no hub`, async (t) => {
    const { files, hub, cwd, command, run, records } = await setUp(t, { files: ggufRepository() });
    const models = [local({ file: asked, weight_bits: 8, logprobs: true })];
    const { status, json, stderr } = await run({ models });
    assert.equal(status, 0, stderr);
    assert.ok(json.complete);
    assert.deepEqual(fetched(hub), [file]);
    assertFitsSchemas(json, readFileSync(join(cwd, "run.jsonl"), "utf8"));

    const [model] = records("header")[0].experiment.models;
    assert.deepEqual([model.file, model.revision, model.weight_bits], [file, commitOf(files), undefined]);
    const [sent] = records("sent");
    assert.match(sent.engine, engine);
    assert.deepEqual([sent.ran_on, sent.weights], ["CPU (WebAssembly SIMD)", weights]);
    assert.doesNotMatch(json.results[0].warnings.join(), /gave none/);
    const methods = (await command(["export", "run.jsonl", "--format", "methods"])).stdout;
    for (const words of [stderr, json.results[0].local[0], methods]) {
      for (const part of [`in ${sent.engine}`, `${weights} weights`, file])
        assert.ok(words.includes(part), words);
      assert.doesNotMatch(words, /-bit/);
    }

    hub.close();
    const replies = (out) =>
      records("reply", out)
        .map((reply) => reply.text)
        .sort();
    for (const [index, again] of [asked, file, weights.toLowerCase()].entries()) {
      const offline = await run({ models: [local({ file: again })] }, { out: `${index}.jsonl` });
      assert.equal(offline.status, 0, offline.stderr);
      assert.deepEqual(replies(`${index}.jsonl`), replies("run.jsonl"));
    }
  });
}

test("two files of one repository are named, listed and deleted apart, and travel in a link", async (t) => {
  const { command, run, stored } = await setUp(t, { files: ggufRepository() });
  const { json, stderr } = await run({
    models: [local({ file: "Q4_K_M" }), local({ file: "tiny-F16.gguf" })],
  });
  assert.deepEqual(
    json?.results.map(({ model }) => model),
    ["model (Q4_K_M)", "model (F16)"],
    stderr,
  );
  const { experiment } = JSON.parse(unpack((await command(["link", "run.jsonl", "--json"])).json.url));
  assert.deepEqual(
    experiment.models.map(({ file }) => file),
    ["tiny-q4_k_m.gguf", "tiny-F16.gguf"],
  );

  const held = async (...more) =>
    (await command(["local", "--json", ...more])).json.downloaded.map(({ file, complete }) => [
      file,
      complete,
    ]);
  assert.deepEqual(await held(), [
    ["tiny-F16.gguf", true],
    ["tiny-q4_k_m.gguf", true],
  ]);
  assert.deepEqual(await held("--delete", `${ID}/tiny-F16.gguf`), [["tiny-q4_k_m.gguf", true]]);
  assert.deepEqual(await held("--delete", ID), []);
  assert.ok(!existsSync(stored("")));
});

test("a download goes on where it broke, and a resumed run keeps to its file", async (t) => {
  const { files, hub, run, stored } = await setUp(t, {
    files: { "tiny-F16.gguf": ggufRepository()["tiny-F16.gguf"] },
  });
  const path = stored("tiny-F16.gguf");
  hub.options = {
    stallAt: 30_000,
    breakWhen: () => until(() => existsSync(path) && statSync(path).size >= 30_000),
  };
  assert.match((await run()).stderr, /tiny-F16.gguf could not be fetched.*goes on where it stopped/);
  hub.options = {};
  assert.equal((await run({ limit: 1 })).status, 0);
  assert.equal(hub.requests.at(-1).headers.range, "bytes=30000-");

  Object.assign(files, ggufRepository());
  hub.requests.length = 0;
  const { json, stderr } = await run();
  assert.match(json?.results[0].local[0], /F16 weights from tiny-F16.gguf/, stderr);
  assert.equal((await run({ models: [local({ file: "f16" })] })).status, 0);
  assert.deepEqual(hub.requests, []);
  assert.match((await run({ models: [local({ file: "Q4_K_M" })] })).stderr, /"models\[0\].file" was/);
});

test("a file on disk is relative to the experiment, is known by its fingerprint, and keeps its path", async (t) => {
  const { hub, cwd, command, records } = await setUp(t);
  const path = join(cwd, "sub/private/m.gguf");
  cpSync(tinyGguf("llama-Q4_K_M.gguf"), path);
  cpSync(tinyGguf("llama-F16.gguf"), join(cwd, "sub/private/more/m-F16.gguf"));
  const models = [
    local({ model: "private/m.gguf" }),
    local({ model: "./private", file: "F16", name: "wide" }),
  ];
  writeFileSync(
    join(cwd, "sub/e.json"),
    JSON.stringify(experimentWith({ dataset: "../q.jsonl", models, ...BRIEF })),
  );
  const run = () => command(["run", "sub/e.json", "--out", "run.jsonl"]);
  const { status, stderr } = await run();
  assert.equal(status, 0, stderr);
  const [file, folder] = records("header")[0].experiment.models;
  assert.equal(file.revision, `sha256:${sha256(`${sha256(readFileSync(path))}  m.gguf\n`)}`);
  assert.equal(folder.file, "more/m-F16.gguf");
  for (const source of ["sub/e.json", "run.jsonl"]) {
    const text = unpack((await command(["link", source, "--json"])).json.url);
    assert.ok(text.includes('"./m.gguf"') && !text.includes("private/"), text);
  }
  assert.doesNotMatch((await command(["export", "run.jsonl", "--format", "methods"])).stdout, /private\//);
  assert.match(
    (await command(["check", "local", "sub/private/m.gguf"])).stdout,
    /^ok .*Demur's engine, with Q4_K_M/,
  );
  cpSync(tinyGguf("qwen3-Q8_0.gguf"), path);
  assert.match((await run()).stderr, /these are other weights/);
  assert.deepEqual(hub.requests, []);
});

test("safetensors come first only where Demur's engine knows them", async (t) => {
  const files = { ...filesOf(tinyModel("llama")), ...ggufRepository() };
  const { hub, command, run } = await setUp(t, { files });
  hub.models["tiny/foreign"] = { ...files, "config.json": '{"model_type": "granite"}' };
  assert.equal((await run({ models: [local({ file: "Q4_K_M" })] }, { out: "gguf.jsonl" })).status, 0);
  const { json } = await run({ models: [local(), local({ model: "tiny/foreign" })] });
  assert.match(json.results[0].local[0], /16-bit weights/);
  assert.match(json.results[1].local[0], /Q4_K_M weights/);
  const { downloaded } = (await command(["local", "--json"])).json;
  assert.deepEqual(
    downloaded.map(({ complete }) => complete),
    [true, true, true],
  );
});

test("a wrong file says what there is, and nothing is fetched in vain", async (t) => {
  const { files, hub, cwd, run } = await setUp(t, { files: ggufRepository() });
  hub.models["tiny/split"] = { "m-00001-of-00002.gguf": files["tiny-F16.gguf"] };
  hub.models["tiny/stray"] = { "../m.gguf": files["tiny-F16.gguf"] };
  writeFileSync(join(cwd, "text.gguf"), "This is not a model, whatever it is called.");
  for (const [more, expected] of [
    [
      { file: "Q5_0" },
      /no model file "Q5_0".*one of: foreign\/granite-Q8_0.gguf, tiny-F16.gguf, tiny-q4_k_m.gguf\./,
    ],
    [{ model: "tiny/split" }, /its part m-00002-of-00002.gguf is missing/],
    [{ model: "tiny/stray", file: "../m.gguf" }, /no GGUF file/],
    [{ model: "test.gguf" }, /no such file.*Did you mean "text.gguf"/],
    [{ model: "text.gguf", file: "Q8_0" }, /"model" is a file already/],
    [{ model: "text.gguf" }, /text.gguf: it could not be loaded/],
  ]) {
    const { status, stderr } = await run({ models: [local(more)] });
    assert.notEqual(status, 0);
    assert.match(stderr, expected);
  }
  assert.deepEqual(ofWeights(hub), []);
  hub.options = { damage: true };
  assert.match((await run()).stderr, /tiny-q4_k_m.gguf arrived damaged/);
  assert.ok(!existsSync(join(cwd, "run.jsonl")));
});
