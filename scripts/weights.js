// Real weights for the tests, pinned by commit and hash, and kept in the tools folder.
import { createHash } from "node:crypto";
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
} from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { root, toolsDir } from "./shell.js";

/** @typedef {{id: string, commit: string, sha256: Record<string, string>}} PinnedModel */

export const REAL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const REAL_COMMIT = "12fd25f77366fa6b3b4b768ec3050bf629380bac";

/** @type {PinnedModel} */
export const CHAT_MODEL = {
  id: REAL_MODEL,
  commit: REAL_COMMIT,
  sha256: {
    "config.json": "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
    "generation_config.json": "87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013",
    "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
    "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
  },
};

const encoder = JSON.parse(readFileSync(join(root, "reader", "encoder.json"), "utf8"));

/** @type {PinnedModel} whole, so that a hub on loopback can serve whichever ranges the product asks for */
export const READERS_ENCODER = {
  id: encoder.model,
  commit: encoder.commit,
  sha256: {
    "tokenizer.json": encoder.files[0].sha256,
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
  },
};

/** @param {PinnedModel} model */
const folderOf = (model) => join(toolsDir, basename(model.id));

/** @param {PinnedModel} model a file gets its name only once its hash has been checked */
const missing = (model) =>
  Object.keys(model.sha256).filter((name) => !existsSync(join(folderOf(model), name)));

/** @returns {string | undefined} the model's folder, if it has been downloaded. It makes no request. */
export const realWeights = (model = CHAT_MODEL) =>
  missing(model).length === 0 ? folderOf(model) : undefined;

/**
 * @param {PinnedModel} model
 * @param {string} name
 */
async function download(model, name) {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const response = await fetch(`${hub}/${model.id}/resolve/${model.commit}/${name}`);
  if (!response.ok) throw new Error(`HTTP ${response.status} for ${name}`);
  const part = join(folderOf(model), `${name}.part`);
  await pipeline(/** @type {any} */ (response.body), createWriteStream(part));
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(part)) hash.update(chunk);
  if (hash.digest("hex") !== model.sha256[name]) throw new Error(`${name} does not have the pinned hash`);
  renameSync(part, join(folderOf(model), name));
}

/** Downloads what is missing. Where that fails it says so. */
export async function fetchWeights(model = CHAT_MODEL) {
  if (realWeights(model)) return;
  console.error(`Downloading ${model.id} to ${folderOf(model)}`);
  try {
    mkdirSync(folderOf(model), { recursive: true });
    for (const name of missing(model)) await download(model, name);
  } catch (error) {
    console.error(`demur: the tests cannot have ${model.id} (${/** @type {Error} */ (error).message}).`);
  }
}
