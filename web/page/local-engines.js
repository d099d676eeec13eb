// The page's effects on local models' engines. src/host/shared/local_models.hpp describes them.
import { startEngine } from "../engine/client.js";
import { assetOf, assetUrl } from "./assets.js";

/** @type {Map<string, ReturnType<typeof startEngine>>} */
const engines = new Map();

/** @param {string} name */
function closeEngine(name) {
  engines.get(name)?.close();
  engines.delete(name);
}

/**
 * @param {(folder: string, path: string) => Promise<Blob>} blobOf
 * @param {() => AbortSignal} cancelled for the work that has just begun
 * @param {(done: number, size: number) => void} onProgress
 * @returns {Record<string, import("../core.js").Effect>}
 */
export const localEngineEffects = (blobOf, cancelled, onProgress) => ({
  async engine_load({ engine: name, folder, files, ...settings }) {
    const signal = cancelled();
    /** @type {Record<string, Blob>} */
    const blobs = {};
    for (const [file, path] of Object.entries(files)) blobs[file] = await blobOf(folder, path);
    signal.throwIfAborted();
    closeEngine(name);
    // A classic worker, since a page on disk may start no other kind.
    const worker = new Worker(assetUrl("engine-worker.js"));
    worker.postMessage({ own_files: ["engine.js", "engine.wasm"].map(assetOf) });
    const engine = startEngine(worker);
    engines.set(name, engine);
    const close = () => closeEngine(name);
    signal.addEventListener("abort", close);
    try {
      return { value: await engine.load({ files: blobs, ...settings }, onProgress) };
    } catch (thrown) {
      close();
      throw thrown;
    } finally {
      signal.removeEventListener("abort", close);
    }
  },
  async engine_generate({ engine, request }) {
    const reply = engines
      .get(engine)
      ?.generate(request)
      .catch(({ message, fatal }) => ({ error: message, fatal }));
    return { value: (await reply) ?? { error: "It was closed. Resume the run.", fatal: true } };
  },
  engine_close: ({ engine }) => closeEngine(engine),
});
