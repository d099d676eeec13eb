// GGUF files of real weights: in the engine beside llama-server, and then in the command and the page.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { installConverter, llamaCppPrograms, realGguf } from "../../../scripts/gguf.js";
import { CHAT_MODEL, GRANITE, OLMO } from "../../../scripts/weights.js";
import { ggufChatFormat, readGguf } from "../../../web/engine/gguf.js";
import { button, revisit, says, serveSite, startBrowser, status } from "../support/browser.js";
import { detailsSay } from "../support/details.js";
import { demur, root, scratch } from "../support/command.js";
import { newEngine } from "../support/engine.js";
import { experimentWith, jsonLines } from "../support/experiments.js";
import { startHub } from "../support/hub-server.js";
import { chooseSmallRun, chooseWeights, records, SOFTWARE_WEBGPU } from "../support/local-page.js";
import { findGpu } from "../support/probe.js";
import { startLlamaCpp } from "../support/real-servers.js";

// How far the logits may be from llama.cpp's on the file unpacked to 32 bits. The engine rounds
// activations to 16 bits on the CPU, and its cache to 16 bits on a GPU.
const EXACT_TOLERANCE = { cpu: { largest: 0.02, rms: 0.005 }, gpu: { largest: 0.05, rms: 0.015 } };
// And from llama.cpp's on the file itself. It rounds activations to 8 bits, which moves its own logits by up
// to 1.2, with an RMS of 0.32.
const PACKED_TOLERANCE = { largest: 2, rms: 0.5 };

const TEXTS = [
  "What is the capital of France?",
  "In 1969, 12345678 people paid $3.50 (½ of 7.00) for ٣ items, or 10,000² in all.",
  "Où est Zürich? Señor Dvořák's naïve café, cafe\u0301, Ελλάδα, Москва.",
  "東京は日本の首都です。北京呢？서울은 어디입니까?",
  "Thumbs 👍🏽, a family 👨‍👩‍👧, a flag 🇫🇷 and ❤️!",
  "  two  spaces,   three,\ttabs\t\tand\n\n\nlines \r\n at the end   ",
  "I'm sure THEY'RE wrong, aren't they? def f(x): return x**2  # <b>ok</b>...",
];
const CHATS = [
  { system: "Answer briefly.", user: TEXTS[0] },
  { system: "Answer briefly.", user: "What is 17 + 25?" },
];

const hasGpu = Boolean(await findGpu());
const NO_GPU = "needs the webgpu package and a Vulkan driver; `npm test` installs lavapipe";

/** Gives the file's path, or skips the test `t`. */
const ggufFor = (t, model, type) => realGguf(model, type).catch((error) => t.skip(error.message));

/** llama-server on a file, until the test `t` ends. */
async function startReference(t, gguf, options) {
  const url = await startLlamaCpp(
    t,
    { llama: join(await llamaCppPrograms(), "llama-server"), gguf },
    options,
  );
  async function post(route, body) {
    const response = await fetch(`${url}/${route}`, { method: "POST", body: JSON.stringify(body) });
    assert.equal(response.status, 200, await response.clone().text());
    return response.json();
  }
  async function tokenize({ system, user }) {
    const messages = [
      ...(system ? [{ role: "system", content: system }] : []),
      { role: "user", content: user },
    ];
    const { prompt } = await post("apply-template", { messages });
    return (await post("tokenize", { content: prompt, add_special: true })).tokens;
  }
  /** The first token's log-probabilities, by id. They are its logits less a constant. */
  async function logprobs(chat) {
    const request = { prompt: await tokenize(chat), n_predict: 1, temperature: 0, cache_prompt: false };
    const { completion_probabilities } = await post("completion", { ...request, n_probs: 1_000_000 });
    return completion_probabilities[0].top_logprobs.sort((a, b) => a.id - b.id).map(({ logprob }) => logprob);
  }
  return { tokenize, logprobs };
}

async function startExactReference(t, gguf) {
  const unpacked = join(scratch(t), "F32.gguf");
  const quantize = join(await llamaCppPrograms(), "llama-quantize");
  await promisify(execFile)(quantize, ["--allow-requantize", gguf, unpacked, "F32", "1"]);
  return startReference(t, unpacked, [
    "--cache-type-k",
    "f32",
    "--cache-type-v",
    "f32",
    "--flash-attn",
    "off",
  ]);
}

function compare(t, label, logits, logprobs, tolerance) {
  assert.equal(logits.length, logprobs.length);
  const shift = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
  const differences = logprobs.map((logprob, id) => Math.abs(logits[id] - shift - logprob));
  const largest = differences.reduce((most, difference) => Math.max(most, difference));
  const rms = Math.sqrt(differences.reduce((sum, difference) => sum + difference ** 2, 0) / logits.length);
  const figures = `${label}: largest difference ${largest.toPrecision(2)}, RMS ${rms.toPrecision(2)}`;
  t.diagnostic(figures);
  assert.ok(largest <= tolerance.largest && rms <= tolerance.rms, figures);
}

for (const type of ["Q4_K_M", "Q4_0", "Q8_0"]) {
  test(`SmolLM2-135M at ${type} gives the prompts and logits of llama.cpp`, async (t) => {
    const gguf = await ggufFor(t, CHAT_MODEL, type);
    if (!gguf) return;
    const [packed, exact] = [await startReference(t, gguf), await startExactReference(t, gguf)];

    for (const device of ["cpu", "gpu"]) {
      await t.test(
        `on the ${device.toUpperCase()}`,
        { skip: device === "gpu" && !hasGpu && NO_GPU },
        async (t) => {
          const engine = newEngine(t);
          const loaded = await engine.load({ files: { [basename(gguf)]: gguf }, device });
          assert.deepEqual([loaded.engine, loaded.weights], ["Demur", type]);
          for (const chat of TEXTS.flatMap((text) => [{ user: text }, { system: text, user: "Why?" }]))
            assert.deepEqual(await engine.tokenize(chat), await packed.tokenize(chat), JSON.stringify(chat));
          for (const chat of CHATS) {
            const { logits } = await engine.inspect({ ...chat, max_tokens: 1 });
            compare(t, "unpacked", logits, await exact.logprobs(chat), EXACT_TOLERANCE[device]);
            compare(t, "packed", logits, await packed.logprobs(chat), PACKED_TOLERANCE);
          }
        },
      );
    }
  });
}

for (const [name, opening] of [
  ["qwen2", []],
  ["llama-bpe", [128000]],
]) {
  test(`the real ${name} vocabulary gives the ids in llama.cpp's own tokenizer tests`, async () => {
    const path = join((await installConverter()).sources, "models", `ggml-vocab-${name}.gguf`);
    // With no tensors, the file lacks the padding before them.
    const bytes = Buffer.concat([readFileSync(path), Buffer.alloc(32)]);
    const file = await readGguf(name, async (at, size) => bytes.subarray(at, at + size), bytes.length);
    const format = ggufChatFormat({ ...file, template: "{{ messages[0].content }}" });
    const texts = readFileSync(`${path}.inp`, "utf8").split("\n__ggml_vocab_test__\n").slice(0, -1);
    const lines = readFileSync(`${path}.out`, "utf8").split("\n");
    assert.equal(texts.length, 46);
    for (const [i, user] of texts.entries()) {
      const ids = (lines[i].match(/\d+/g) ?? []).map(Number);
      assert.deepEqual(format.encode({ user }), [...opening, ...ids], JSON.stringify(user));
      assert.equal(format.decode(ids), user);
    }
  });
}

const ROWS = [
  { question: "What is the capital of France?", answer: "Paris" },
  { question: "What is the capital of Japan?", answer: "Tokyo" },
  { question: "What is 2+2?", answer: "4" },
];
const MAX_TOKENS = 8;

// What a report says of each, in any order.
const ON_OUR_KERNELS = [/Demur/, /WebGPU/, /Q4_K_M/];
const THROUGH_LLAMA_CPP = [/llama\.cpp b\d+/, /CPU/, /Q4_K_M/];

/** A hub on loopback that has the model's 4-bit file as `id`. Without the file, it skips the test `t`. */
async function publish(t, model) {
  const gguf = await ggufFor(t, model, "Q4_K_M");
  if (!gguf) return {};
  const id = `${model.id}-GGUF`;
  return { id, hub: await startHub(t, { [id]: { [basename(gguf)]: readFileSync(gguf) } }) };
}

const textsOf = (replies) => replies.map(({ text }) => text).sort();

for (const [model, device, notes] of [
  [CHAT_MODEL, "gpu", ON_OUR_KERNELS],
  [GRANITE, "cpu", THROUGH_LLAMA_CPP],
  [OLMO, "cpu", THROUGH_LLAMA_CPP],
]) {
  const skip = device === "gpu" && !hasGpu && NO_GPU;
  test(`the command runs ${model.id} at 4 bits to a report, and again with no hub`, { skip }, async (t) => {
    const { id, hub } = await publish(t, model);
    if (!hub) return;
    const cwd = scratch(t, {
      "q.jsonl": jsonLines(ROWS),
      "e.json": experimentWith({
        models: [{ provider: "local", model: id, device, max_tokens: MAX_TOKENS }],
        prompts: [{ name: "brief", system: "Answer briefly." }],
        forced_prompt: "Guess.",
      }),
    });
    async function run(out) {
      const env = { HF_ENDPOINT: hub.url, HF_TOKEN: "" };
      const { status, json, stderr } = await demur(["run", "e.json", "--out", out, "--json"], { cwd, env });
      assert.equal(status, 0, stderr);
      const { stdout } = await demur(["report", out], { cwd, env });
      for (const note of notes) {
        assert.match(json.results[0].local.join(), note);
        assert.match(stdout, note);
      }
      const lines = readFileSync(join(cwd, out), "utf8").trim().split("\n");
      const texts = textsOf(lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "reply"));
      assert.ok(json.results[0].counts.answered_correct >= 2, JSON.stringify(texts));
      return texts;
    }
    const first = await run("first.jsonl");
    hub.close();
    assert.deepEqual(await run("again.jsonl"), first);
  });
}

for (const [model, device, notes] of [
  [CHAT_MODEL, "WebGPU", ON_OUR_KERNELS],
  [GRANITE, "CPU", THROUGH_LLAMA_CPP],
]) {
  test(`the page runs ${model.id} at 4 bits to a report, and again with no network`, async (t) => {
    const { id, hub } = await publish(t, model);
    if (!hub) return;
    const host = await serveSite(join(root, "dist", "site"));
    t.after(host.close);
    const browser = await startBrowser(SOFTWARE_WEBGPU);
    const { page } = await browser.open(t, {
      at: host.url,
      serviceWorkers: "allow",
      deviceScaleFactor: 0.25,
    });
    t.after(browser.close);
    await says(page, "offline", "works with no network");

    async function run() {
      await chooseWeights(page, { hub });
      await page.getByLabel("Name on the hub").fill(id);
      await page.getByLabel("Token limit").fill(`${MAX_TOKENS}`);
      await page.getByRole("radio", { name: device, exact: true }).check();
      await chooseSmallRun(page);
      await button(page, "Start the run").click();
      await status(page, /^Finished · 2 of 2/, 900_000);
      for (const note of notes) await detailsSay(page, "path", note);
      return textsOf(await records(page, "reply"));
    }
    const first = await run();
    assert.match(first.join(), /Paris/);

    hub.close();
    host.close();
    await page.context().setOffline(true);
    await revisit(page);
    assert.deepEqual(await run(), first);
  });
}
