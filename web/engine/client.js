// A host's handle on the engine, which runs in a worker. See serve.js for the other side.

/**
 * @typedef {object} ModelSource
 * @property {Record<string, Blob | string>} files by name: each a Blob in the page, a path under Node. Without
 *   a config.json, they are one GGUF file or its parts
 * @property {boolean} [reader] they are the reader's, and `generate` takes the requests of reader.js
 * @property {16 | 8 | number} [weight_bits]
 * @property {"auto" | "gpu" | "cpu" | string} [device] "auto" takes a hardware GPU, else the CPU
 *
 * @typedef {object} LoadedModel
 * @property {"webgpu" | "cpu"} path
 * @property {string} description
 * @property {boolean} software
 * @property {string} [engine] "Demur", or "llama.cpp" and its build
 * @property {string} [weights] a GGUF file's type, such as "Q4_K_M"
 * @property {number} [memory] roughly the bytes that it takes
 *
 * @typedef {{system?: string, user: string, thinking?: boolean}} Chat
 * @typedef {Chat & {max_tokens: number, temperature?: number, top_p?: number, seed?: number | string, logprobs?: boolean}} Request
 * @typedef {{text: string, finish_reason: "stop" | "length", input_tokens: number, output_tokens: number, least_logprob?: number}} Reply
 * @typedef {Error & {fatal: boolean}} EngineError fatal where no later request can work
 * @typedef {ReturnType<typeof startEngine>} Engine
 */

/** @type {(message: string, fatal: boolean) => EngineError} */
const engineError = (message, fatal) => Object.assign(new Error(message), { fatal });

/** @param {any} worker a Web Worker on engine-worker.js, or a Node Worker on node-worker.js */
export function startEngine(worker) {
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  const calls = new Map();
  let lastId = 0;
  /** @type {EngineError | undefined} */
  let failure;
  /** @type {((bytesDone: number, bytesInAll: number) => void) | undefined} */
  let reportProgress;

  /** @param {string} message */
  function fail(message) {
    if (failure) return;
    failure = engineError(message, true);
    for (const id of [...calls.keys()]) take(id)?.reject(failure);
    // Node's worker may have a process to end first.
    if (worker.on) worker.postMessage({ method: "close" });
    else worker.terminate();
  }

  /** @param {number} id */
  function take(id) {
    const call = calls.get(id);
    calls.delete(id);
    // Under Node, an idle engine does not keep the process alive.
    if (calls.size === 0) worker.unref?.();
    return call;
  }

  /** @param {{id: number, value?: unknown, error?: string, fatal?: string, progress?: [number, number]}} message */
  function receive({ id, value, error, fatal, progress }) {
    if (progress) reportProgress?.(...progress);
    else if (fatal) fail(fatal);
    else if (error) take(id)?.reject(engineError(error, false));
    else take(id)?.resolve(value);
  }

  /** @type {(method: string, args: object, signal?: AbortSignal) => Promise<any>} */
  function call(method, args, signal) {
    const id = ++lastId;
    const cancel = () => {
      worker.postMessage({ method: "cancel", id });
      take(id)?.reject(engineError("The request was cancelled.", false));
    };
    return new Promise((resolve, reject) => {
      if (failure) throw failure;
      worker.postMessage({ method, id, args });
      calls.set(id, { resolve, reject });
      worker.ref?.();
      if (signal?.aborted) cancel();
      else signal?.addEventListener("abort", cancel);
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** @param {{message?: string}} [error] */
  const crash = (error) =>
    fail(
      `The local engine stopped${error?.message ? ` (${error.message})` : ""}. Try again, with a smaller model if memory is short.`,
    );
  if (worker.on) {
    worker.on("message", receive).on("error", crash).on("exit", crash);
  } else {
    worker.addEventListener("message", (/** @type {MessageEvent} */ event) => receive(event.data));
    worker.addEventListener("error", crash);
  }

  return {
    /** @type {(source: ModelSource, onProgress?: typeof reportProgress) => Promise<LoadedModel>} once for each engine */
    load(source, onProgress) {
      reportProgress = onProgress;
      return call("load", source);
    },
    /** @type {(request: Request, signal?: AbortSignal) => Promise<Reply>} many may be in flight */
    generate: (request, signal) => call("generate", request, signal),
    /** @type {(chat: Chat) => Promise<number[]>} the prompt's token ids. This and `inspect` are not for llama.cpp */
    tokenize: (chat) => call("tokenize", chat),
    /** @type {(request: Request) => Promise<Reply & {prompt_ids: number[], output_ids: number[], logits: Float32Array}>} with the first token's logits */
    inspect: (request) => call("inspect", request),
    /** @type {(device: string) => Promise<{products_per_second: number, path: "webgpu" | "cpu"}>} of a weight and a token's input. It needs no model */
    gauge: (device) => call("gauge", { device }),
    close: () => fail("The local model was closed."),
  };
}
