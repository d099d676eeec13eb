// Carries out one command line in a core of its own, for `demur` and for the library.
import { readFileSync } from "node:fs";
import { compressionEffects } from "../compress.js";
import { loadCore } from "../core.js";
import { networkEffects } from "../network.js";
import { fileEffects } from "./files.js";
import { http } from "./http.js";
import { localEngineEffects } from "./local-engines.js";
import { modelFileEffects } from "./model-files.js";
import { createRunFile } from "./run-file.js";
import { serve } from "./serve.js";

export const builtCore = new URL("../../dist/core/demur.mjs", import.meta.url);

/**
 * @param {{arguments: string[], is_terminal?: boolean, prints_to_screen?: boolean, columns?: number}} start
 * @param {Record<string, import("../core.js").Effect>} callers `write`, `environment` and `await_interrupt`, and any to replace
 * @returns {Promise<number>} the exit status
 */
export async function runCommand(start, callers) {
  const runFile = createRunFile();
  /** @type {(status: number) => void} */
  let finish;
  /** @type {(done: number, size: number) => void} */
  const onProgress = (done, size) => core.send("model_progress", { done, size });
  const core = await loadCore((await import(builtCore.href)).default, {
    ...networkEffects,
    ...compressionEffects,
    ...fileEffects,
    ...runFile.effects,
    ...modelFileEffects(onProgress),
    ...localEngineEffects(onProgress),
    http,
    serve,
    exit: ({ status }) => finish(status),
    ...callers,
  });
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  return new Promise((resolve) => {
    finish = resolve;
    core.send("command", { ...start, version });
  }).finally(runFile.close);
}
