// `node wllama.js JOB.json` asks wllama the requests of a run, and writes a Side to the file in BENCH_RESULT.
// It needs a Node with WebAssembly's promise integration and 64-bit memory.
import { resolveObjectURL } from "node:buffer";
import { openAsBlob, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { stop } from "../scripts/shell.js";
import { startClocks, warmUp } from "./local-timing.js";

/** @typedef {import("./local-timing.js").Request} Request */

const TOKENS_A_SLOT = 256;

/** @type {{library: string, gguf: string, slots: number, batch: number, questions: Request[][]}} each question's passes */
const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const wasm = join(job.library, "esm", "wasm", "wllama.wasm");

class WebWorker {
  onmessage = (/** @type {{data: unknown}} */ event) => void event;

  /** @param {string} url of a Blob of code */
  constructor(url) {
    this.worker = new Worker(new URL("wllama-worker.js", import.meta.url), { workerData: { wasm } });
    this.worker.on("message", (data) => this.onmessage({ data }));
    this.started = resolveObjectURL(url)
      ?.text()
      .then((code) => this.worker.postMessage(code));
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.started?.then(() => this.worker.postMessage(message));
  }
}

Object.assign(globalThis, { Worker: WebWorker, document: { baseURI: import.meta.url } });
Object.assign(navigator, { gpu: {} });
const { Wllama } = await import(pathToFileURL(join(job.library, "esm", "index.js")).href);

/** @type {string[]} */
const log = [];
const keep = (/** @type {unknown[]} */ ...parts) => log.push(parts.join(" "));
const logger = { debug: keep, log: keep, warn: keep, error: console.error };
// The model comes from a file, so wllama's download cache is never used.
const wllama = new Wllama({ default: wasm }, { logger, cacheManager: {} });
await wllama.loadModel([await openAsBlob(job.gguf)], {
  n_parallel: job.slots,
  n_ctx: job.slots * TOKENS_A_SLOT,
  n_batch: job.batch,
  n_ubatch: job.batch,
  n_threads: 1,
});

// wllama falls back to the CPU without a word, so its log is the evidence.
const said = log.join("\n");
if (!/offloaded (\d+)\/\1 layers/.test(said) || !said.includes("WebGPU model buffer"))
  stop(`wllama did not put every layer on WebGPU:\n${said}`);
const adapter = `WebGPU (${/device_desc: (.*)/.exec(said)?.[1]})`;

/** @type {(request: Request) => Promise<import("./local-timing.js").Exchange>} */
async function ask(request) {
  const messages = [
    { role: "system", content: request.system },
    { role: "user", content: request.user },
  ];
  const { choices, usage } = await wllama.createChatCompletion({
    messages,
    max_tokens: request.max_tokens,
    temperature: 0,
    cache_prompt: true,
  });
  return {
    request,
    reply: {
      text: choices[0].message.content,
      input_tokens: usage.prompt_tokens,
      output_tokens: usage.completion_tokens,
    },
  };
}

await warmUp(ask, job.questions[0][0], job.slots);
const readClocks = startClocks();
/** @type {import("./local-timing.js").Exchange[]} */
const exchanges = [];
const queue = job.questions.values();
async function fillSlot() {
  for (const passes of queue) for (const request of passes) exchanges.push(await ask(request));
}
await Promise.all(Array.from({ length: job.slots }, fillSlot));
writeFileSync(String(process.env.BENCH_RESULT), JSON.stringify({ ...readClocks(), exchanges, adapter }));
process.exit();
