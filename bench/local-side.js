// One side of bench/local.js, in a process of its own: reads job.json, and writes side.json.
import { openAsBlob, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { stop } from "../scripts/shell.js";
import { messagesOf } from "../web/engine/chat.js";
import { llamaUnderNode } from "../web/engine/node-llama.js";
import { enginePools } from "../web/engine/pool.js";

/**
 * @typedef {import("../web/engine/client.js").Request} Request
 * @typedef {{text: string, input_tokens: number, output_tokens: number}} Reply
 * @typedef {{engine: "Demur" | "wllama", file: string, device: "cpu" | "gpu", peer: any, requests: Request[]}} Job
 * @typedef {{seconds: number, replies: Reply[], ranOn: string}} Side
 * @typedef {{ask: (request: Request) => Promise<Reply>, atOnce: number, caches: number, ranOn: string}} Contender
 */

// As a run of a local model has by default.
const AT_ONCE = 64;
const TOKENS_A_SLOT = 512;

/** @type {(job: Job) => Promise<Contender>} */
async function loadDemur({ file, device }) {
  const newWorker = () => new Worker(new URL("../web/engine/node-worker.js", import.meta.url));
  const pools = enginePools(newWorker, { cores: availableParallelism(), memory: totalmem() });
  const { engine, description, workers } = await pools.load(
    "",
    { files: { "model.gguf": file }, device },
    () => {},
  );
  if (engine !== "Demur") stop(`${file} runs on ${engine}, not on Demur's engine.`);
  const ask = async (/** @type {Request} */ request) => {
    const reply = await pools.generate("", request);
    return "error" in reply ? stop(reply.error) : reply;
  };
  return { ask, atOnce: AT_ONCE, caches: workers, ranOn: `${description}, workers: ${workers}` };
}

/** @type {(job: Job) => Promise<Contender>} */
async function loadWllama({ file, device, peer }) {
  const { Wllama, locate } = await llamaUnderNode();
  let log = "";
  const keep = (/** @type {unknown[]} */ ...parts) => void (log += `${parts.join(" ")}\n`);
  const logger = { debug: keep, log: keep, warn: keep, error: keep };
  const wllama = new Wllama(
    { default: await locate("wllama.wasm") },
    { logger, cacheManager: /** @type {any} */ ({}) },
  );
  await wllama.loadModel([await openAsBlob(file)], {
    n_ctx: peer.n_parallel * TOKENS_A_SLOT,
    n_threads: 1, // all that a page without special headers gives it
    ...peer,
  });
  if (device === "gpu" && !(/offloaded (\d+)\/\1 layers/.test(log) && log.includes("WebGPU model buffer")))
    stop(`wllama did not put every layer on WebGPU:\n${log}`);

  /** @param {Request} request */
  async function ask(request) {
    const { choices, usage } = await wllama.createChatCompletion({
      messages: messagesOf(request, String),
      max_tokens: request.max_tokens,
      temperature: 0,
      cache_prompt: true,
    });
    const text = choices[0].message.content ?? "";
    return { text, input_tokens: usage.prompt_tokens, output_tokens: usage.completion_tokens };
  }
  const ranOn = device === "gpu" ? `WebGPU (${/device_desc: (.*)/.exec(log)?.[1]})` : "CPU";
  return { ask, atOnce: peer.n_parallel, caches: peer.n_parallel, ranOn };
}

/** @type {Job} */
const job = JSON.parse(readFileSync("job.json", "utf8"));
const { ask, atOnce, caches, ranOn } = await (job.engine === "Demur" ? loadDemur : loadWllama)(job);

// Compiles shaders, and leaves the system prompt in every worker's or slot's cache, as it would be in a long run.
await Promise.all(
  Array.from({ length: caches }, (_, i) =>
    ask({ ...job.requests[0], user: `Count on from ${i}.`, max_tokens: 2 }),
  ),
);

/** @type {Reply[]} */
const replies = [];
const queue = job.requests.entries();
const start = performance.now();
await Promise.all(
  Array.from({ length: atOnce }, async () => {
    for (const [index, request] of queue) replies[index] = await ask(request);
  }),
);
writeFileSync("side.json", JSON.stringify({ seconds: (performance.now() - start) / 1000, replies, ranOn }));
// Dawn may crash in an ordinary exit.
process.kill(process.pid, "SIGKILL");
