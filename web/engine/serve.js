// The engine's worker, in a browser or under Node: answers client.js, and carries bytes for src/host/engine.
import { loadCore } from "../core.js";
import { loadChatFormat } from "./chat.js";
import { ggufChatFormat, readGguf } from "./gguf.js";
import { gpuEffects } from "./gpu.js";
import { loadLlama } from "./llama.js";
import { loadReader } from "./reader.js";

/**
 * @typedef {(offset: number, size: number) => Promise<Uint8Array<ArrayBuffer>>} Read
 * @typedef {import("./client.js").Request} Request
 *
 * @typedef {object} Model
 * @property {object} summary what `load` gives
 * @property {(id: number, request: Request, signal: AbortSignal, inspect: boolean) => Promise<object>} generate
 * @property {(chat: import("./client.js").Chat) => number[]} [tokenize]
 *
 * @typedef {object} WorkerHost
 * @property {(message: object) => void} post
 * @property {() => Promise<any>} importModule gives the built engine module
 * @property {(file: any) => Promise<number>} sizeOf
 * @property {(file: any, offset: number, size: number) => Promise<Uint8Array<ArrayBuffer>>} read
 * @property {(file: any, size: number) => Blob} blobOf
 * @property {() => Promise<import("./llama.js").LlamaHost>} openLlama
 * @property {() => Promise<any>} getGpu gives a GPU object, or undefined
 * @property {() => Promise<void>} nextTurn lets waiting messages in, sooner than a timer would
 */

/** @type {(gpu: any, device: string) => Promise<{gpu: boolean, software: boolean}>} */
async function chooseDevice(gpu, device) {
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => undefined);
  if (!adapter && device === "gpu")
    throw new Error(
      "There is no WebGPU adapter here. Use the CPU, or a browser and a driver that have WebGPU.",
    );
  if (!adapter) return { gpu: false, software: false };
  const { vendor, architecture, device: name, description, isFallbackAdapter } = adapter.info ?? {};
  const names = `${vendor} ${architecture} ${name} ${description}`;
  const software =
    Boolean(isFallbackAdapter || adapter.isFallbackAdapter) ||
    /swiftshader|llvmpipe|lavapipe|software|basic.render/i.test(names);
  // An adapter that only imitates a GPU is slower than our own CPU path.
  return software && device !== "gpu" ? { gpu: false, software: false } : { gpu: true, software };
}

/**
 * @param {WorkerHost} host
 * @returns {(message: {method: string, id: number, args: any}) => Promise<void>} takes each of the client's messages
 */
export function serveEngine(host) {
  /** @type {Map<number, (answer: any) => void>} */
  const asked = new Map();
  /** @type {Map<number, AbortController>} */
  const underWay = new Map();
  /** @type {Promise<Model> | undefined} */
  let loading;
  /** @type {Awaited<ReturnType<typeof loadReader>> | undefined} set where this engine is the reader */
  let read;

  /** @type {(core: import("../core.js").Core, event: string, value: {id: number} & Record<string, unknown>) => Promise<any>} */
  const ask = (core, event, value) =>
    new Promise((resolve, reject) => {
      asked.set(value.id, (answer) => (answer.error ? reject(new Error(answer.error)) : resolve(answer)));
      core.send(event, value);
    }).finally(() => asked.delete(value.id));

  /** @param {import("./client.js").ModelSource["files"]} files */
  async function open(files) {
    /** @type {Record<string, number>} */
    const sizes = {};
    for (const [name, file] of Object.entries(files)) {
      sizes[name] = await host.sizeOf(file).catch((error) => {
        throw new Error(
          `${name}: the file cannot be read (${error.message}). Choose or download the model again.`,
        );
      });
    }
    const core = await loadCore((await host.importModule()).default, {
      ...gpuEffects(host.getGpu),
      read: async ({ file, offset, size }) => ({ bytes: await host.read(files[file], offset, size) }),
      pause: (ms) => (ms > 0 ? new Promise((resume) => setTimeout(resume, ms)) : host.nextTurn()),
      progress: (progress) => host.post({ progress }),
      answer: (answer, bytes) => asked.get(answer.id)?.({ ...answer, bytes }),
      fail: (fatal) => host.post({ fatal }),
    });
    /** @param {string} name */
    const readText = async (name) =>
      name in sizes ? new TextDecoder().decode(await host.read(files[name], 0, sizes[name])) : undefined;
    return { core, sizes, readText };
  }

  /** @type {(id: number, source: import("./client.js").ModelSource) => Promise<object>} */
  async function openReader(id, { files }) {
    const { core, readText } = await open(files);
    read = await loadReader(
      id,
      (event, value) => ask(core, event, value),
      (await readText("tokenizer.json")) ?? "",
    );
    return { path: "cpu", description: "CPU", software: false };
  }

  /** @param {string} device */
  const findDevice = async (device) =>
    chooseDevice(device === "cpu" ? undefined : await host.getGpu(), device);

  /**
   * @param {import("../core.js").Core} core
   * @param {ReturnType<typeof import("./chat.js").chatFormat>} format
   * @returns {Model["generate"]}
   */
  const generateOn = (core, format) => async (id, request, signal, inspect) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => {
      core.send("cancel", id);
      asked.get(id)?.({ error: "cancelled" });
    });
    const prompt = format.encode(request);
    const { max_tokens, temperature, top_p, seed = 0 } = request;
    const { tokens, ended, least_logprob, bytes } = await ask(core, "generate", {
      id,
      prompt,
      max_tokens,
      temperature,
      top_p,
      seed: String(seed),
      want_logits: inspect,
      want_logprobs: request.logprobs,
    });
    return {
      text: format.decode(ended ? tokens.slice(0, -1) : tokens),
      finish_reason: ended ? "stop" : "length",
      input_tokens: prompt.length,
      output_tokens: tokens.length,
      ...(least_logprob !== undefined && { least_logprob }),
      ...(inspect && { prompt_ids: prompt, output_ids: tokens, logits: new Float32Array(bytes.buffer) }),
    };
  };

  /** @type {(blobs: Blob[], file: import("./gguf.js").Gguf, device: string) => Promise<Model>} */
  async function loadOnLlama(blobs, file, device) {
    const llama = await host.openLlama();
    if (device === "gpu" && llama.cpuOnly)
      throw new Error(
        `${file.name}: llama.cpp cannot use a GPU under this version of Node. Use Node 26 or later, or the CPU.`,
      );
    const { generate, summary } = await loadLlama(
      llama,
      blobs,
      file,
      await findDevice(llama.cpuOnly ? "cpu" : device),
    );
    if (device === "gpu" && summary.path === "cpu")
      throw new Error(
        `${file.name}: llama.cpp cannot use this WebGPU adapter, which may lack 16-bit floats. Use the CPU.`,
      );
    return {
      summary: { ...summary, weights: file.weights },
      generate: (_id, request, signal) => generate(request, signal),
    };
  }

  /** @type {(id: number, source: import("./client.js").ModelSource) => Promise<Model>} */
  async function load(id, { files, weight_bits = 16, device = "auto" }) {
    const { core, sizes, readText } = await open(files);
    const names = Object.keys(files).sort();
    const parts = names.includes("config.json") ? [] : names.filter((name) => /\.gguf$/i.test(name));
    const [first] = parts;
    const file = first
      ? await readGguf(first, (offset, size) => host.read(files[first], offset, size), sizes[first])
      : undefined;
    // First, so that an unsupported model is refused as that, whatever its other files are like.
    const { own } = await ask(core, "check", { id, sizes, gguf: file?.header });
    if (file && typeof file.template !== "string")
      throw new Error(`${first}: the model has no chat template. Choose its Instruct version.`);
    const format = file ? own && ggufChatFormat(file) : await loadChatFormat(readText);
    if (file && !format)
      return loadOnLlama(
        parts.map((name) => host.blobOf(files[name], sizes[name])),
        file,
        device,
      );

    const { gpu, software } = await findDevice(device);
    const settings = { sizes, gguf: file?.header, weight_bits, gpu, end_tokens: format.endTokens };
    const { description, memory } = await ask(core, "load", { id, ...settings });
    const path = gpu ? "webgpu" : "cpu";
    return {
      summary: {
        path,
        description,
        software,
        engine: "Demur",
        memory,
        ...(file && { weights: file.weights }),
      },
      generate: generateOn(core, format),
      tokenize: format.encode,
    };
  }

  const loaded = () => loading ?? Promise.reject(new Error("No model is loaded. Load one first."));

  /** @type {(id: number, request: Request, inspect: boolean) => Promise<object>} */
  async function generate(id, request, inspect) {
    const cancel = new AbortController();
    underWay.set(id, cancel);
    return loaded()
      .then((model) => model.generate(id, request, cancel.signal, inspect))
      .finally(() => underWay.delete(id));
  }

  /** @type {Record<string, (id: number, args: any) => unknown>} */
  const methods = {
    async load(id, source) {
      if (loading || read) throw new Error("An engine loads one model. Start another engine.");
      if (source.reader) return openReader(id, source);
      loading = load(id, source);
      return (await loading).summary;
    },
    generate: (id, request) => (read ? read(id, request) : generate(id, request, false)),
    inspect: (id, request) => generate(id, request, true),
    tokenize: async (_id, chat) => (await loaded()).tokenize?.(chat),
    cancel: (id) => underWay.get(id)?.abort(),
    async gauge(id, { device = "auto" }) {
      const found = await findDevice(device);
      const { products_per_second } = await ask((await open({})).core, "gauge", { id, ...found });
      return { products_per_second, path: found.gpu ? "webgpu" : "cpu" };
    },
  };

  return async ({ method, id, args }) => {
    try {
      host.post({ id, value: await methods[method](id, args) });
    } catch (error) {
      const message = /** @type {Error} */ (error).message || String(error);
      host.post(
        method === "load" || error instanceof WebAssembly.RuntimeError || /** @type {any} */ (error).fatal
          ? { fatal: message }
          : { id, error: message },
      );
    }
  };
}
