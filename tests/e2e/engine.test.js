// The local engine through its client: against `transformers`, batched against alone, and on bad input.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";
import { startBrowser } from "./support/browser.js";
import { engineOn, filesIn, newEngine, tinyModel } from "./support/engine.js";

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const casesOf = (name) => readJson(tinyModel(name), "expected.json").cases;
const [CASE] = casesOf("llama");
const REQUEST = { system: CASE.system, user: CASE.user, max_tokens: CASE.greedy_ids.length };

/** A copy of the tiny Llama, with `changes` merged into its JSON files. */
function copyModel(t, changes = {}) {
  const folder = mkdtempSync(join(tmpdir(), "demur-model-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(tinyModel("llama"), folder, { recursive: true });
  for (const [name, change] of Object.entries(changes))
    writeFileSync(join(folder, name), JSON.stringify({ ...readJson(folder, name), ...change }));
  return folder;
}

/** Deals a folder's tensors into two files, with an index. */
function shard(folder) {
  const whole = readFileSync(join(folder, "model.safetensors"));
  const start = 8 + whole.readUInt32LE(0);
  const tensors = Object.entries(JSON.parse(whole.subarray(8, start))).filter(
    ([name]) => name !== "__metadata__",
  );
  const weight_map = {};
  for (const part of [0, 1]) {
    const header = {};
    let data = Buffer.alloc(0);
    for (const [name, tensor] of tensors.filter((_, i) => i % 2 === part)) {
      const bytes = whole.subarray(...tensor.data_offsets.map((offset) => start + offset));
      header[name] = { ...tensor, data_offsets: [data.length, data.length + bytes.length] };
      data = Buffer.concat([data, bytes]);
      weight_map[name] = `part-${part}.safetensors`;
    }
    const text = Buffer.from(JSON.stringify(header));
    writeFileSync(
      join(folder, `part-${part}.safetensors`),
      Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, data]),
    );
  }
  writeFileSync(join(folder, "model.safetensors.index.json"), JSON.stringify({ weight_map }));
  rmSync(join(folder, "model.safetensors"));
}

for (const name of ["llama", "llama3", "qwen2", "qwen3"]) {
  test(`the tiny ${name} gives the prompts, logits and text of transformers`, async (t) => {
    const engine = await engineOn(t, tinyModel(name));
    const check = async ({ system, user, prompt_ids, logits, greedy_ids }) => {
      const seen = await engine.inspect({ system, user, max_tokens: greedy_ids.length });
      assert.deepEqual([seen.prompt_ids, seen.output_ids], [prompt_ids, greedy_ids]);
      assert.ok(logits.every((logit, id) => Math.abs(logit - seen.logits[id]) < 1e-3));
    };
    await Promise.all(casesOf(name).map(check));
  });
}

test("a token's log-probability is the one that transformers' logits give", async (t) => {
  const engine = await engineOn(t, tinyModel("llama"));
  for (const { system, user, logits, greedy_ids } of casesOf("llama")) {
    const expected =
      logits[greedy_ids[0]] - Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
    const { least_logprob } = await engine.generate({ system, user, max_tokens: 1, logprobs: true });
    assert.ok(Math.abs(least_logprob - expected) < 1e-3, `${least_logprob} against ${expected}`);
  }
});

test("sampled replies are the same batched as alone, and differ by seed", async (t) => {
  const requests = Array.from({ length: 80 }, (_, seed) => ({
    ...REQUEST,
    user: `Question ${seed % 7}?`,
    max_tokens: 5,
    temperature: 0.8,
    top_p: 0.9,
    seed,
  }));
  const [batched, alone] = await Promise.all([
    engineOn(t, tinyModel("llama")),
    engineOn(t, tinyModel("llama")),
  ]);
  const replies = await Promise.all(requests.map((request) => batched.inspect(request)));
  for (const [i, request] of requests.entries())
    assert.deepEqual((await alone.inspect(request)).output_ids, replies[i].output_ids);
  assert.ok(new Set(replies.map(({ output_ids }) => String(output_ids))).size > 40);
});

test("a sharded model loads with progress, and a missing shard is named", async (t) => {
  const folder = copyModel(t);
  shard(folder);
  const engine = newEngine(t);
  let progress;
  assert.equal(
    (await engine.load({ files: filesIn(folder), device: "cpu" }, (done, all) => (progress = done / all)))
      .path,
    "cpu",
  );
  assert.equal(progress, 1);
  assert.equal((await engine.generate(REQUEST)).text, CASE.greedy_text);
  rmSync(join(folder, "part-1.safetensors"));
  await assert.rejects(engineOn(t, folder), {
    fatal: true,
    message: /^part-1\.safetensors: the model has no such file/,
  });
});

test("an end token from either config stops a reply", async (t) => {
  for (const [file, eos_token_id] of [
    ["config.json", CASE.greedy_ids[0]],
    ["generation_config.json", [266, CASE.greedy_ids[0]]],
  ]) {
    const engine = await engineOn(t, copyModel(t, { [file]: { eos_token_id } }));
    assert.deepEqual(await engine.generate(REQUEST), {
      text: "",
      finish_reason: "stop",
      input_tokens: CASE.prompt_ids.length,
      output_tokens: 1,
    });
  }
});

test("a model that cannot run is refused, with the file and the cause", async (t) => {
  const refused = (folder, message) => assert.rejects(engineOn(t, folder), { fatal: true, message });
  await refused(
    copyModel(t, { "config.json": { model_type: "gemma2" } }),
    /^config\.json: the architecture "gemma2" is not supported\. Choose/,
  );
  await refused(
    copyModel(t, { "tokenizer_config.json": { chat_template: null } }),
    /^tokenizer_config\.json: the model has no chat template/,
  );
  for (const [file, message] of [
    ["model.safetensors", /^model\.safetensors: the file is damaged.*Download/],
    ["tokenizer.json", /^tokenizer\.json: .*Download/],
  ]) {
    const folder = copyModel(t);
    truncateSync(join(folder, file), readFileSync(join(folder, file)).length - 10);
    await refused(folder, message);
  }
});

test("too long a prompt or a cancelled request fails alone, and closing fails all", async (t) => {
  const engine = await engineOn(t, tinyModel("llama"));
  const stop = new AbortController();
  const [long, cancelled, good] = [
    engine.generate({ ...REQUEST, user: "x ".repeat(5000) }),
    engine.generate(REQUEST, stop.signal),
    engine.generate(REQUEST),
  ];
  stop.abort();
  await assert.rejects(cancelled, { fatal: false, message: /cancelled/ });
  await assert.rejects(long, {
    fatal: false,
    message: /prompt is too long: it has [\d,]+ tokens.*4,096.*Shorten/,
  });
  assert.equal((await good).text, CASE.greedy_text);
  const pending = engine.generate(REQUEST);
  engine.close();
  for (const reply of [pending, engine.generate(REQUEST)])
    await assert.rejects(reply, { fatal: true, message: /closed/ });
});

test("the automatic device is never a software adapter, and serves like any other", async (t) => {
  const engine = newEngine(t);
  assert.equal((await engine.load({ files: filesIn(tinyModel("llama")), device: "auto" })).software, false);
  const { text, logits } = await engine.inspect(REQUEST);
  assert.deepEqual([text, logits.length], [CASE.greedy_text, CASE.logits.length]);
});

test("closing while the GPU is at work leaves the host running", async (t) => {
  const engine = newEngine(t);
  const loaded = await engine
    .load({ files: filesIn(tinyModel("llama")), device: "gpu" })
    .catch((error) => assert.match(error.message, /no WebGPU adapter/));
  if (!loaded) return t.skip("there is no WebGPU adapter");
  assert.equal(loaded.path, "webgpu");
  const long = Array.from({ length: 60 }, (_, seed) => ({
    ...REQUEST,
    max_tokens: 500,
    temperature: 1,
    seed,
  }));
  const [short, rest] = [
    engine.generate(REQUEST),
    Promise.all(long.map((request) => engine.generate(request))),
  ];
  assert.equal((await short).text, CASE.greedy_text);
  engine.close();
  await assert.rejects(rest, { fatal: true, message: /closed/ });
});

test("the site's worker runs under the page's policy and a sub-path, and loads only when asked", async (t) => {
  const browser = await startBrowser();
  t.after(browser.close);
  await t.test("in Chromium", async (t) => {
    const { page, requests } = await browser.open(t);
    assert.deepEqual(
      requests.filter((address) => address.includes("engine")),
      [],
    );
    await page.route(
      "**/client.js",
      (route) => route.fulfill({ path: join(root, "web", "engine", "client.js") }),
      { times: 1 },
    );
    const contents = Object.entries(filesIn(tinyModel("llama"))).map(([name, path]) => [
      name,
      readFileSync(path, "base64"),
    ]);
    const ask = async ([contents, request]) => {
      const { startEngine } = await import(new URL("client.js", location.href).href);
      const engine = startEngine(new Worker("engine-worker.js", { type: "module" }));
      const files = Object.fromEntries(
        contents.map(([name, bytes]) => [
          name,
          new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]),
        ]),
      );
      return [(await engine.load({ files, device: "cpu" })).path, (await engine.generate(request)).text];
    };
    assert.deepEqual(await page.evaluate(ask, [contents, REQUEST]), ["cpu", CASE.greedy_text]);
  });
});
