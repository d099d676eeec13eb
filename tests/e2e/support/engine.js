// The local engine in a Node worker, on a model's folder.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { root } from "../../../scripts/shell.js";
import { startEngine } from "../../../web/engine/client.js";

export const tinyModel = (name) => join(root, "tests", "fixtures", "models", name);

export const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, join(folder, name)]));

/** The engine closes when the test `t` ends. */
export function newEngine(t) {
  const engine = startEngine(new Worker(join(root, "web", "engine", "node-worker.js")));
  t.after(engine.close);
  return engine;
}

export async function engineOn(t, folder, options = {}) {
  const engine = newEngine(t);
  await engine.load({ files: filesIn(folder), weight_bits: 16, device: "cpu", ...options });
  return engine;
}
