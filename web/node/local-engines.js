// The command's effects on local models' engines. src/host/shared/local_models.hpp describes them.
import { availableParallelism, totalmem } from "node:os";
import process from "node:process";
import { Worker } from "node:worker_threads";
import { enginePools } from "../engine/pool.js";
import { modelPath } from "./model-files.js";

/**
 * @param {(done: number, size: number) => void} onProgress
 * @returns {Record<string, import("../core.js").Effect>}
 */
export function localEngineEffects(onProgress) {
  const pools = enginePools(() => new Worker(new URL("../engine/node-worker.js", import.meta.url)), {
    cores: availableParallelism(),
    // A container may allow less than its machine has.
    memory: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  });
  return {
    async engine_load({ engine, folder, files, ...settings }) {
      const paths = Object.fromEntries(
        Object.entries(files).map(([name, path]) => [name, modelPath(folder, path)]),
      );
      return { value: await pools.load(engine, { files: paths, ...settings }, onProgress) };
    },
    engine_generate: async ({ engine, request }) => ({ value: await pools.generate(engine, request) }),
    engine_close: ({ engine }) => pools.close(engine),
  };
}
