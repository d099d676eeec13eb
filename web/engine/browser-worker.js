// Becomes the site's engine-worker.js.
import { serveEngine } from "./serve.js";

// The module's addresses, unless the page sends others first.
let [script, wasm] = ["./engine.js", "./engine.wasm"];
const turns = new MessageChannel();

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
  getGpu: async () => /** @type {any} */ (navigator).gpu,
  nextTurn: () =>
    new Promise((resume) => {
      turns.port1.onmessage = () => resume();
      turns.port2.postMessage(0);
    }),
});

addEventListener("message", ({ data }) => {
  if (!data.own_files) return receive(data);
  [script, wasm] = data.own_files.map((/** @type {Blob | string} */ file) =>
    file instanceof Blob ? URL.createObjectURL(file) : file,
  );
});
// A fault inside the module would otherwise leave every request waiting.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
