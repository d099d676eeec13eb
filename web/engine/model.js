// A chat model in the engine's worker: on Demur's engine where that knows it, and otherwise on llama.cpp.
import { loadChatFormat } from "./chat.js";
import { ggufChatFormat, readGguf } from "./gguf.js";
import { loadLlama } from "./llama.js";

/**
 * @typedef {import("./serve.js").WorkerHost} WorkerHost
 * @typedef {import("./serve.js").Module} Module
 *
 * @typedef {object} Model
 * @property {object} summary what `load` of client.js gives
 * @property {(id: number, request: import("./client.js").Request, signal: AbortSignal, inspect: boolean) => Promise<object>} generate
 * @property {(chat: import("./client.js").Chat) => number[]} [tokenize]
 */

/** @type {(host: WorkerHost, device: string) => Promise<{gpu: boolean, software: boolean}>} */
export async function chooseDevice(host, device) {
  const gpu = device === "cpu" ? undefined : await host.getGpu();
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
 * @param {Module} module
 * @param {ReturnType<typeof import("./chat.js").chatFormat>} format
 * @returns {Model["generate"]}
 */
const generateOn =
  ({ ask, cancel }, format) =>
  async (id, request, signal, inspect) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => cancel(id));
    const prompt = format.encode(request);
    const { max_tokens, temperature, top_p, seed = 0 } = request;
    const { tokens, ended, least_logprob, bytes } = await ask("generate", {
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

/** @type {(host: WorkerHost, blobs: Blob[], file: import("./gguf.js").Gguf, device: string) => Promise<Model>} */
async function loadOnLlama(host, blobs, file, device) {
  const llama = await host.openLlama();
  if (device === "gpu" && llama.cpuOnly)
    throw new Error(
      `${file.name}: llama.cpp cannot use a GPU under this version of Node. Use Node 26 or later, or the CPU.`,
    );
  const { generate, summary } = await loadLlama(
    llama,
    blobs,
    file,
    await chooseDevice(host, llama.cpuOnly ? "cpu" : device),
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

/** @type {(host: WorkerHost, module: Module, id: number, source: import("./client.js").ModelSource) => Promise<Model>} */
export async function loadModel(host, module, id, { files, weight_bits = 16, device = "auto" }) {
  const { ask, sizes, readText } = module;
  const names = Object.keys(files).sort();
  const parts = names.includes("config.json") ? [] : names.filter((name) => /\.gguf$/i.test(name));
  const [first] = parts;
  const file = first
    ? await readGguf(first, (offset, size) => host.read(files[first], offset, size), sizes[first])
    : undefined;
  // First, so that an unsupported model is refused as that, whatever its other files are like.
  const { own } = await ask("check", { id, sizes, gguf: file?.header });
  if (file && typeof file.template !== "string")
    throw new Error(`${first}: the model has no chat template. Choose its Instruct version.`);
  const format = file ? own && ggufChatFormat(file) : await loadChatFormat(readText);
  if (file && !format)
    return loadOnLlama(
      host,
      parts.map((name) => host.blobOf(files[name], sizes[name])),
      file,
      device,
    );

  const { gpu, software } = await chooseDevice(host, device);
  const settings = { sizes, gguf: file?.header, weight_bits, gpu, end_tokens: format.endTokens };
  const { description, memory } = await ask("load", { id, ...settings });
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
    generate: generateOn(module, format),
    tokenize: format.encode,
  };
}
