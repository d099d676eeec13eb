// llama.cpp, through wllama, for the GGUF files that Demur's engine does not know. It runs in a worker of its own.
import { anyOf, isControl, messagesOf, withFixedDate } from "./chat.js";

/**
 * @typedef {import("@wllama/wllama").Wllama} Wllama
 * @typedef {import("./client.js").Request} Request
 * @typedef {import("./client.js").Reply} Reply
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

/** @type {(context: number) => number} how many requests run at a time */
const slotsFor = (context) => Math.max(1, Math.min(MOST_SLOTS, Math.floor(TOKENS_IN_ALL / context)));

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

/** @type {(seed: number | string) => number} llama.cpp's has 32 bits, and takes the highest for "any" */
const seedOf = (seed) => Number(BigInt(seed) % 0xffffffffn);

/** @type {(wllama: Wllama, request: Request, guard: (text: string) => string, signal: AbortSignal) => Promise<Reply>} */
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
  const { choices, usage } = /** @type {any} */ (await wllama.createChatCompletion(options));
  const [{ message, finish_reason, logprobs }] = choices;
  /** @type {number[]} */
  const chances = (logprobs?.content ?? []).flatMap((/** @type {any} */ { id, logprob }) =>
    wllama.isTokenEOG(id) ? [] : logprob,
  );
  const thought = message.reasoning_content ? `<think>${message.reasoning_content}</think>` : "";
  return {
    text: thought + (message.content ?? ""),
    finish_reason: finish_reason === "length" ? "length" : "stop",
    input_tokens: usage.prompt_tokens,
    output_tokens: usage.completion_tokens,
    ...(chances.length > 0 && { least_logprob: chances.reduce((a, b) => Math.min(a, b)) }),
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
  const slots = slotsFor(context);
  const failure = await wllama
    .loadModel(blobs, {
      n_ctx: context * slots,
      n_parallel: slots,
      kv_unified: false, // so that one long request cannot fail the others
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
  if (failure === undefined) {
    // wllama falls back to the CPU without a word, so its log is the evidence.
    const adapter = said.includes("WebGPU model buffer")
      ? (/device_desc: (.*)/.exec(said)?.[1] ?? "unnamed adapter")
      : undefined;
    const mebibytes = [...said.matchAll(/buffer size = *([\d.]+) MiB/g)].reduce(
      (sum, [, size]) => sum + Number(size),
      0,
    );
    return { wllama, context, adapter, memory: mebibytes * 2 ** 20 };
  }
  await wllama.exit();
  throw new Error(
    `${file.name}: llama.cpp cannot load it (${cause}). Choose a smaller or an older model, or download this one again.`,
  );
}

/**
 * @param {LlamaHost} host
 * @param {Blob[]} blobs
 * @param {import("./gguf.js").Gguf} file
 * @param {{gpu: boolean, software: boolean}} device
 */
export async function loadLlama(host, blobs, file, device) {
  const load = (/** @type {number} */ context) => loadWllama(host, blobs, file, device, context);
  let loaded = await load(Math.min(FIRST_CONTEXT, file.context));
  /** The least context that memory has refused. */
  let refused = Infinity;
  let running = 0;
  /** @type {{context: number, start: () => void}[]} */
  const waiting = [];
  // llama.cpp takes a control token's text for the token wherever it stands, unless something divides it.
  const controls = anyOf(file.added.filter(isControl).map(({ content }) => content));
  const guard = (/** @type {string} */ text) =>
    text.replace(controls, (found) => `${found[0]}\u200b${found.slice(1)}`);

  /** @param {number} context */
  async function grow(context) {
    await loaded.wllama.exit();
    loaded = await load(context).catch(() => {
      refused = context;
      return load(loaded.context);
    });
  }

  let growing = false;
  function startWaiting() {
    while (waiting.length > 0 && !growing && running < slotsFor(loaded.context)) {
      const { context, start } = waiting[0];
      if (context > loaded.context && context < refused) {
        if (running > 0) return;
        growing = true;
        // If even the earlier size fails, so does every request, since the model is gone.
        void grow(context)
          .catch(() => {})
          .then(() => {
            growing = false;
            startWaiting();
          });
        return;
      }
      waiting.shift();
      running++;
      start();
    }
  }

  /** @type {(request: Request, signal: AbortSignal, context?: number) => Promise<Reply>} */
  async function generate(request, signal, context = 0) {
    await new Promise((resume) => {
      waiting.push({ context, start: () => resume(undefined) });
      startWaiting();
    });
    const room = loaded.context;
    /** @type {Reply | Error} */
    const reply = await complete(loaded.wllama, request, guard, signal).catch((error) => error);
    running--;
    startWaiting();

    const tooLong = reply instanceof Error && /request \((\d+) tokens\) exceeds/.exec(reply.message);
    if (reply instanceof Error && !tooLong) {
      const fatal = !(/** @type {any} */ (reply).type === "inference_error" || signal.aborted);
      const remedy = fatal ? "Resume the run, or choose a smaller model." : "";
      throw Object.assign(new Error(`llama.cpp failed (${reply.message}). ${remedy}`.trim()), { fatal });
    }
    const {
      input_tokens = Number(tooLong && tooLong[1]),
      output_tokens = 0,
      finish_reason,
    } = /** @type {Reply} */ (reply);
    if (finish_reason === "stop" || output_tokens >= request.max_tokens) return /** @type {Reply} */ (reply);
    const wanted = Math.min(2 ** Math.ceil(Math.log2(Math.max(input_tokens + 256, room + 1))), file.context);
    if (wanted > Math.max(room, input_tokens) && wanted < refused) return generate(request, signal, wanted);
    if (!tooLong) return /** @type {Reply} */ (reply);
    const [holder, most] =
      input_tokens >= file.context ? ["this model", file.context] : ["this device's memory", room];
    throw new Error(
      `The prompt is too long: it has ${input_tokens.toLocaleString("en")} tokens, and ${holder} has room for ${most.toLocaleString("en")} with the reply. Shorten the question or the system prompt.`,
    );
  }

  const { adapter, memory } = loaded;
  const software = adapter !== undefined && device.software;
  return {
    generate,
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
