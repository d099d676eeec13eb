// The page's effects on local models' engines. src/host/shared/local_models.hpp describes them.
import { enginePools } from "../engine/pool.js";
import { assetOf, assetUrl } from "./assets.js";

// For browsers that do not say. A phone ends a tab that takes too much, so the guess is low.
const USUAL_GIGABYTES = 2;

function newWorker() {
  // A classic worker, since a page on disk may start no other kind.
  const worker = new Worker(assetUrl("engine-worker.js"));
  worker.postMessage({ own_files: ["engine.js", "engine.wasm"].map(assetOf) });
  return worker;
}

const { hardwareConcurrency, deviceMemory = USUAL_GIGABYTES } = /** @type {any} */ (navigator);
const pools = enginePools(newWorker, { cores: hardwareConcurrency || 1, memory: deviceMemory * 2 ** 30 });

/**
 * @param {(folder: string, path: string) => Promise<Blob>} blobOf
 * @param {() => AbortSignal} cancelled for the work that has just begun
 * @param {(done: number, size: number) => void} onProgress
 * @returns {Record<string, import("../core.js").Effect>}
 */
export const localEngineEffects = (blobOf, cancelled, onProgress) => ({
  async engine_load({ engine, folder, files, ...settings }) {
    const signal = cancelled();
    /** @type {Record<string, Blob>} */
    const blobs = {};
    for (const [file, path] of Object.entries(files)) blobs[file] = await blobOf(folder, path);
    signal.throwIfAborted();
    const close = () => pools.close(engine);
    signal.addEventListener("abort", close);
    try {
      return { value: await pools.load(engine, { files: blobs, ...settings }, onProgress) };
    } finally {
      signal.removeEventListener("abort", close);
    }
  },
  engine_generate: async ({ engine, request }) => ({ value: await pools.generate(engine, request) }),
  engine_gauge: async ({ device }) => ({ value: await pools.gauge(device) }),
  engine_close: ({ engine }) => pools.close(engine),
});
