// The engine's worker, in a browser or under Node: answers client.js, and carries bytes for src/host/engine.
import { loadCore } from "../core.js";
import { gpuEffects } from "./gpu.js";
import { chooseDevice, loadModel } from "./model.js";
import { loadReader } from "./reader.js";

/**
 * @typedef {(offset: number, size: number) => Promise<Uint8Array<ArrayBuffer>>} Read
 *
 * @typedef {object} Module the engine's, on a model's files
 * @property {Record<string, number>} sizes
 * @property {(name: string) => Promise<string | undefined>} readText
 * @property {import("./reader.js").Ask} ask
 * @property {(id: number) => void} cancel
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

/**
 * @param {WorkerHost} host
 * @returns {(message: {method: string, id: number, args: any}) => Promise<void>} takes each of the client's messages
 */
export function serveEngine(host) {
  /** @type {Map<number, (answer: any) => void>} */
  const asked = new Map();
  /** @type {Map<number, AbortController>} */
  const underWay = new Map();
  /** @type {ReturnType<typeof loadModel> | undefined} */
  let loading;
  /** @type {Awaited<ReturnType<typeof loadReader>> | undefined} set where this engine is the reader */
  let read;

  /** @type {(files: import("./client.js").ModelSource["files"]) => Promise<Module>} */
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
    return {
      sizes,
      readText: async (name) =>
        name in sizes ? new TextDecoder().decode(await host.read(files[name], 0, sizes[name])) : undefined,
      ask: (event, value) =>
        new Promise((resolve, reject) => {
          asked.set(value.id, (answer) => (answer.error ? reject(new Error(answer.error)) : resolve(answer)));
          core.send(event, value);
        }).finally(() => asked.delete(value.id)),
      cancel(id) {
        core.send("cancel", id);
        asked.get(id)?.({ error: "cancelled" });
      },
    };
  }

  /** @type {(id: number, source: import("./client.js").ModelSource) => Promise<object>} */
  async function openReader(id, { files }) {
    const { ask, readText } = await open(files);
    read = await loadReader(id, ask, (await readText("tokenizer.json")) ?? "");
    return { path: "cpu", description: "CPU", software: false };
  }

  const loaded = () => loading ?? Promise.reject(new Error("No model is loaded. Load one first."));

  /** @type {(id: number, request: import("./client.js").Request, inspect: boolean) => Promise<object>} */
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
      loading = open(source.files).then((module) => loadModel(host, module, id, source));
      return (await loading).summary;
    },
    generate: (id, request) => (read ? read(id, request) : generate(id, request, false)),
    inspect: (id, request) => generate(id, request, true),
    tokenize: async (_id, chat) => (await loaded()).tokenize?.(chat),
    cancel: (id) => underWay.get(id)?.abort(),
    async gauge(id, { device = "auto" }) {
      const found = await chooseDevice(host, device);
      const { products_per_second } = await (await open({})).ask("gauge", { id, ...found });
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
