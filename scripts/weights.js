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

/** @type {PinnedModel} an architecture that only llama.cpp runs */
export const GRANITE = {
  id: "ibm-granite/granite-4.0-350m",
  commit: "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2",
  sha256: {
    "config.json": "089690e22b9eafadcdd385afa5b6f3ea2446674ff5398c71df23be059d7c795d",
    "generation_config.json": "7c04cb9d2ba771f7528fba5a7104999cdaf7566d02b5fbd58472829f62716177",
    "chat_template.jinja": "9524df67b77a7b25a2dfee898f75b316a157eb9d855b51e32aeac79d7c8a83ce",
    "tokenizer.json": "e2bad66439538cb4d5a7580680932432ed9ece9d3b8577e675512bdf11599253",
    "tokenizer_config.json": "a5ec5daab12ba090a90f3dd169c8f9c275557013a87b9c1258dc7cb497a35c86",
    "model.safetensors": "21bc1ccaf0eb6a8a503addd93cb7422df71129de0a641a5525e4a665813b6dfc",
  },
};

/** @type {PinnedModel} another such architecture */
export const OLMO = {
  id: "allenai/OLMo-2-0425-1B-Instruct",
  commit: "48d788eca847d4d7548f375ad03d3c9312f6139e",
  sha256: {
    "config.json": "0d15ebb6cb8d998513b46ef337214176a6fd59fe5f16b30387c70d5f87795a9c",
    "generation_config.json": "437b97826bb4430c205083a0986fbe31f4959cffbe445e47fb7c5192fdcb8d58",
    "tokenizer.json": "73fd5254624f39a88e3faac6a8e11300fc3c735ed37880d4f4f08db898eaecca",
    "tokenizer_config.json": "50c412c57d832057a3d5db42064c741f751e570f7c8788f037bfb0d2dd6e5f49",
    "model.safetensors": "36d044c73655bb904f822915e6294ba3dae8e6e1af5e703e9d452f2d6a3a294f",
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
