// A Node worker dressed as the Web Worker that wllama expects, with Dawn as its WebGPU.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";
import { parentPort } from "node:worker_threads";
import { getGpu } from "./node-gpu.js";

// To run on the CPU, wllama replaces `gpu` here.
class WorkerNavigator {
  get gpu() {
    return {
      requestAdapter: async (/** @type {object} */ options) =>
        (await getGpu())?.requestAdapter(options) ?? null,
    };
  }
}

Object.defineProperty(globalThis, "navigator", { value: new WorkerNavigator() });
Object.assign(globalThis, {
  WorkerNavigator,
  require: createRequire(import.meta.url),
  self: globalThis,
  __filename: fileURLToPath(import.meta.url),
  __dirname: fileURLToPath(new URL(".", import.meta.url)),
  postMessage: parentPort?.postMessage.bind(parentPort),
  onmessage: null,
});

parentPort?.once("message", (code) => {
  runInThisContext(code);
  parentPort?.on("message", (data) => /** @type {any} */ (globalThis).onmessage({ data }));
});
