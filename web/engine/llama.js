// llama.cpp, through wllama, for the GGUF files that Demur's engine does not know. It runs in a worker of its own.
import { anyOf, isControl, messagesOf, withFixedDate } from "./chat.js";
import { queueFor } from "./llama-queue.js";

/**
 * @typedef {import("@wllama/wllama").Wllama} Wllama
 * @typedef {import("./client.js").Request} Request
 * @typedef {object} LlamaHost
 * @property {typeof import("@wllama/wllama").Wllama} Wllama
 * @property {boolean} [cpuOnly]
 * @property {(name: string) => Promise<string>} locate gives an address for one of the site's files, at which a worker finds it
 */

// llama.cpp sets its memory aside when it loads, so it starts small, and loads again if a request needs more.
const FIRST_CONTEXT = 1024;
const MOST_SLOTS = 4;
const TOKENS_IN_ALL = 8192;
// wllama gives up on a batch after 30 s, which a software adapter needs for far fewer than the usual 512 tokens.
const SOFTWARE_BATCH = 32;
// llama.cpp keeps up to 8 GB of past prompts' caches, which is more than WebAssembly has, and wllama cannot turn
// that off. Loading again empties it. A GPU's weights leave more room, and it fills sooner.
const MOST_SPARE_BYTES = { cpu: 4e8, gpu: 1.5e9 };

/**
 * By default, wllama fetches its build for older browsers from another host.
 * @type {(host: LlamaHost, log: string[]) => Promise<Wllama>}
 */
async function newWllama({ Wllama, locate }, log) {
  const keep = (/** @type {unknown[]} */ ...parts) => void log.push(parts.join(" "));
  /** @type {(wasm: string, worker: string) => Wllama} */
  function make(wasm, worker) {
    const logger = { debug: keep, log: keep, warn: keep, error: keep };
    // Demur has stored the files, so wllama's own cache is never used.
    const wllama = new Wllama({ default: wasm }, { logger, cacheManager: /** @type {any} */ ({}) });
    wllama.setCompat({ wasm, worker }, "firefox_safari");
    return wllama;
  }
  return make("unused", "unused").getWorkerResources().compat
    ? make(await locate("wllama-compat.wasm"), await locate("wllama-compat.js"))
    : make(await locate("wllama.wasm"), "unused");
}

/** @type {(log: string[]) => string} llama.cpp's own account of a failed load */
const causeIn = (log) =>
  (/error loading model: (.*)|(.*failed to allocate.*)/.exec(log.join("\n"))?.slice(1).join("") ?? "").slice(
    0,
    300,
  );

/** @type {(log: string, kind: string) => number} of the buffers that llama.cpp says it has made */
const bufferBytes = (log, kind) =>
  [...log.matchAll(RegExp(`${kind} buffer size = *([0-9.]+) MiB`, "g"))].reduce(
    (sum, [, size]) => sum + Number(size) * 2 ** 20,
    0,
  );

/**
 * llama.cpp takes a control token's text for the token wherever it stands, unless something divides it.
 * @type {(file: import("./gguf.js").Gguf) => (text: string) => string}
 */
function guardFor({ added }) {
  const controls = anyOf(added.filter(isControl).map(({ content }) => content));
  return (text) => text.replace(controls, (found) => `${found[0]}\u200b${found.slice(1)}`);
}

/** @type {(seed: number | string) => number} llama.cpp's has 32 bits, and takes the highest for "any" */
const seedOf = (seed) => Number(BigInt(seed) % 0xffffffffn);

/** @type {(wllama: Wllama, request: Request, guard: (text: string) => string, signal: AbortSignal) => Promise<import("./llama-queue.js").Completion>} */
async function complete(wllama, request, guard, signal) {
  /** @type {any} wllama passes on more than its types name */
  const options = {
    messages: messagesOf(request, guard),
    max_tokens: request.max_tokens,
    temperature: request.temperature ?? 0,
    top_p: request.top_p ?? 1,
    // As in Demur's engine: no penalties, no other cut-offs, and the temperature comes first.
    samplers: ["temperature", "top_p"],
    seed: seedOf(request.seed ?? 0),
    chat_template_kwargs: { enable_thinking: request.thinking === true },
    ...(request.logprobs && { logprobs: true, top_logprobs: 1 }),
    abortSignal: signal,
  };
  const answer = await wllama.createChatCompletion(options).catch((error) => {
    const tooLong = /request \((\d+) tokens\) exceeds/.exec(error.message);
    if (tooLong) return Number(tooLong[1]);
    const fatal = error.type !== "inference_error" && !signal.aborted;
    const remedy = fatal ? " Resume the run, or choose a smaller model." : "";
    throw Object.assign(new Error(`llama.cpp failed (${error.message}).${remedy}`), { fatal });
  });
  if (typeof answer === "number") return { promptTokens: answer, reusedTokens: 0 };
  const { choices, usage } = /** @type {any} */ (answer);
  const [{ message, finish_reason, logprobs }] = choices;
  /** @type {number[]} */
  const chances = (logprobs?.content ?? []).flatMap((/** @type {any} */ { id, logprob }) =>
    wllama.isTokenEOG(id) ? [] : logprob,
  );
  const thought = message.reasoning_content ? `<think>${message.reasoning_content}</think>` : "";
  /** @type {import("./client.js").Reply} */
  const reply = {
    text: thought + (message.content ?? ""),
    finish_reason: finish_reason === "length" ? "length" : "stop",
    input_tokens: usage.prompt_tokens,
    output_tokens: usage.completion_tokens,
    ...(chances.length > 0 && { least_logprob: chances.reduce((a, b) => Math.min(a, b)) }),
  };
  return {
    reply,
    promptTokens: usage.prompt_tokens,
    reusedTokens: usage.prompt_tokens_details.cached_tokens,
  };
}

/**
 * @param {LlamaHost} host
 * @param {Blob[]} blobs the file, or its parts in order
 * @param {import("./gguf.js").Gguf} file
 * @param {{gpu: boolean, software: boolean}} device
 * @param {number} context tokens for each request
 */
async function loadWllama(host, blobs, file, device, context) {
  /** @type {string[]} */
  const log = [];
  const wllama = await newWllama(host, log);
  const slots = Math.max(1, Math.min(MOST_SLOTS, Math.floor(TOKENS_IN_ALL / context)));
  const failure = await wllama
    .loadModel(blobs, {
      n_ctx: context * slots,
      n_parallel: slots,
      kv_unified: false, // so that one long request cannot fail the others
      cache_idle_slots: false,
      n_threads: 1,
      n_gpu_layers: device.gpu ? undefined : 0,
      ...(device.software && { n_batch: SOFTWARE_BATCH, n_ubatch: SOFTWARE_BATCH }),
      jinja: true,
      chat_template: withFixedDate(file.template ?? ""),
      ctx_shift: false,
      warmup: false,
    })
    .then(
      // A load that fails need not throw.
      () => (wllama.getModelMetadata().hparams.nVocab > 0 ? undefined : "it gave no reason"),
      (error) => String(error.message),
    );
  const said = log.join("\n");
  const cause = causeIn(log) || failure;
  // From here on, it would only grow.
  log.push = () => 0;
  if (failure !== undefined) {
    await wllama.exit();
    throw new Error(
      `${file.name}: llama.cpp cannot load it (${cause}). Choose a smaller or an older model, or download this one again.`,
    );
  }
  // wllama falls back to the CPU without a word, so its log is the evidence.
  const onGpu = said.includes("WebGPU model buffer");
  const spareBytes = MOST_SPARE_BYTES[onGpu ? "gpu" : "cpu"];
  const guard = guardFor(file);
  return {
    adapter: onGpu ? (/device_desc: (.*)/.exec(said)?.[1] ?? "unnamed adapter") : undefined,
    memory: bufferBytes(said, "") + spareBytes,
    context,
    slots,
    spareTokens: (spareBytes * context * slots) / bufferBytes(said, "(?:KV|RS)"),
    /** @type {import("./llama-queue.js").Instance["complete"]} */
    complete: (request, signal) => complete(wllama, request, guard, signal),
    exit: () => wllama.exit(),
  };
}

/**
 * @param {LlamaHost} host
 * @param {Blob[]} blobs
 * @param {import("./gguf.js").Gguf} file
 * @param {{gpu: boolean, software: boolean}} device
 */
export async function loadLlama(host, blobs, file, device) {
  const load = (/** @type {number} */ context) => loadWllama(host, blobs, file, device, context);
  const first = await load(Math.min(FIRST_CONTEXT, file.context));
  const { adapter, memory } = first;
  const software = adapter !== undefined && device.software;
  return {
    generate: queueFor(first, load, file.context),
    summary: {
      path: adapter ? "webgpu" : "cpu",
      description: adapter
        ? `WebGPU (${adapter}${software ? ", a software adapter" : ""})`
        : "CPU (WebAssembly SIMD)",
      software,
      engine: `llama.cpp ${host.Wllama.getLibllamaVersion().split("-")[0]}`,
      memory,
    },
  };
}
