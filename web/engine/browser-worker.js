// Becomes the site's engine-worker.js.
import { serveEngine } from "./serve.js";

// The module's addresses, unless the page sends others first.
let [script, wasm] = ["./engine.js", "./engine.wasm"];
let isSingleFile = false;
const turns = new MessageChannel();

/** @type {Record<string, string>} by name, since llama.cpp may be loaded many times */
const located = {};

/** Fetched here, where the service worker sees the request and a failure can be told. @param {string} name */
async function locate(name) {
  if (name in located) return located[name];
  const response = await fetch(new URL(name, location.href)).catch(() => undefined);
  if (!response?.ok)
    throw new Error(
      `This model needs llama.cpp, and ${name} could not be fetched from this site. Connect once, and try again.`,
    );
  return (located[name] = URL.createObjectURL(await response.blob()));
}

async function openLlama() {
  if (isSingleFile)
    throw new Error(
      "This model needs llama.cpp, which the single HTML file lacks. Use Demur's site or its command, or choose a Llama, SmolLM2 or Qwen model.",
    );
  return { Wllama: (await import(await locate("wllama.js"))).Wllama, locate };
}

const receive = serveEngine({
  post: (message) => postMessage(message),
  async importModule() {
    const module = await import(script);
    return {
      default: (/** @type {object} */ options) => module.default({ ...options, locateFile: () => wasm }),
    };
  },
  sizeOf: async (blob) => blob.size,
  read: async (blob, offset, size) => new Uint8Array(await blob.slice(offset, offset + size).arrayBuffer()),
  blobOf: (blob) => blob,
  openLlama,
  getGpu: async () => /** @type {any} */ (navigator).gpu,
  nextTurn: () =>
    new Promise((resume) => {
      turns.port1.onmessage = () => resume();
      turns.port2.postMessage(0);
    }),
});

addEventListener("message", ({ data }) => {
  if (!data.own_files) return receive(data);
  isSingleFile = data.own_files[0] instanceof Blob;
  [script, wasm] = data.own_files.map((/** @type {Blob | string} */ file) =>
    file instanceof Blob ? URL.createObjectURL(file) : file,
  );
});
// A fault inside the module would otherwise leave every request waiting.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
