// The command's effects on local models' engines. src/host/shared/local_models.hpp describes them.
import { modelPath } from "./model-files.js";

/**
 * @param {(done: number, size: number) => void} onProgress
 * @returns {Record<string, import("../core.js").Effect>}
 */
export function localEngineEffects(onProgress) {
  /** @type {Map<string, ReturnType<typeof import("../engine/client.js").startEngine>>} */
  const engines = new Map();
  return {
    async engine_load({ engine, folder, files, ...settings }) {
      const [{ Worker }, { startEngine }] = await Promise.all([
        import("node:worker_threads"),
        import("../engine/client.js"),
      ]);
      const started = startEngine(new Worker(new URL("../engine/node-worker.js", import.meta.url)));
      engines.set(engine, started);
      const paths = Object.fromEntries(
        Object.entries(files).map(([name, path]) => [name, modelPath(folder, path)]),
      );
      return { value: await started.load({ files: paths, ...settings }, onProgress) };
    },
    async engine_generate({ engine, request }) {
      return {
        value: await engines
          .get(engine)
          ?.generate(request)
          .catch(({ message, fatal }) => ({ error: message, fatal })),
      };
    },
    engine_close({ engine }) {
      engines.get(engine)?.close();
      engines.delete(engine);
    },
  };
}
