// What the engine needs from Node, whether it runs in a thread or in a process.
import { open, stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { getGpu } from "./node-gpu.js";
import { llamaUnderNode } from "./node-llama.js";
import { serveEngine } from "./serve.js";

/** @type {import("./serve.js").WorkerHost["read"]} */
async function read(path, offset, size) {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(size), 0, size, offset);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/**
 * As much of a Blob as wllama uses. Node 20's own cannot be sliced past 2 GB.
 * @type {(path: string, size: number, start?: number) => any}
 */
const blobOf = (path, size, start = 0) => ({
  size,
  slice: (/** @type {number} */ from, /** @type {number} */ to) =>
    blobOf(path, Math.min(to, size) - from, start + from),
  arrayBuffer: async () => (await read(path, start, size)).buffer,
});

/** @param {(message: object) => void} post */
export const serveUnderNode = (post) =>
  serveEngine({
    post,
    importModule: () => import(new URL("../../dist/core/engine.mjs", import.meta.url).href),
    sizeOf: async (path) => (await stat(path)).size,
    read,
    blobOf,
    getGpu,
    openLlama: llamaUnderNode,
    nextTurn: () => setImmediate(),
  });
