// The engine's worker, in a browser or under Node: answers client.js, and carries bytes for src/host/engine.
import { loadCore } from "../core.js";
import { loadChatFormat } from "./chat.js";
import { gpuEffects } from "./gpu.js";
import { loadReader } from "./reader.js";

/**
 * @typedef {object} WorkerHost
 * @property {(message: object) => void} post
 * @property {() => Promise<any>} importModule gives the built engine module
 * @property {(file: any) => Promise<number>} sizeOf
 * @property {(file: any, offset: number, size: number) => Promise<Uint8Array>} read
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
  /** @type {Promise<any> | undefined} */
  let gpu;
  const getGpu = () => (gpu ??= host.getGpu());
  /** @type {ReturnType<typeof load> | undefined} */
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
      ...gpuEffects(getGpu),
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

  /**
   * @param {number} id
   * @param {import("./client.js").ModelSource} source
   */
  async function load(id, { files, weight_bits = 16, device = "auto" }) {
    const { core, sizes, readText } = await open(files);
    // First, so that an unsupported model is refused as that, whatever its other files are like.
    await ask(core, "check", { id, sizes });
    const format = await loadChatFormat(readText);
    const { gpu, software } = await chooseDevice(device === "cpu" ? undefined : await getGpu(), device);
    const { description } = await ask(core, "load", {
      id,
      sizes,
      weight_bits,
      gpu,
      end_token: format.endToken,
    });
    return { core, format, summary: { path: gpu ? "webgpu" : "cpu", description, software } };
  }

  const loaded = () => loading ?? Promise.reject(new Error("No model is loaded. Load one first."));

  /** @type {(id: number, request: import("./client.js").Request, inspect: boolean) => Promise<object>} */
  async function generate(id, request, inspect) {
    const { core, format } = await loaded();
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
    tokenize: async (_id, chat) => (await loaded()).format.encode(chat),
    async cancel(id) {
      (await loaded()).core.send("cancel", id);
      asked.get(id)?.({ error: "cancelled" });
    },
  };

  return async ({ method, id, args }) => {
    try {
      host.post({ id, value: await methods[method](id, args) });
    } catch (error) {
      const message = /** @type {Error} */ (error).message || String(error);
      host.post(
        method === "load" || error instanceof WebAssembly.RuntimeError
          ? { fatal: message }
          : { id, error: message },
      );
    }
  };
}
