// `node bench/local.js` times a Refusal Index run of a local model on WebGPU, then asks wllama the same requests.
// It needs Linux.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { useLavapipe } from "../scripts/lavapipe.js";
import { root, run, stop } from "../scripts/shell.js";
import { condaEnvironment, findToolchain, provide } from "../scripts/toolchain.js";
import { fetchWeights, REAL_COMMIT, REAL_MODEL, realWeights } from "../scripts/weights.js";
import { buildOptimised, describeMachine } from "./measure.js";

const WLLAMA = "3.13.0";
const GGUF = "gguf==0.19.0";
// wllama's WebGPU path needs a newer Node than Demur does. Both sides run on it.
const NODE = "nodejs=26.10.0";
const TARGET_RATIO = 3;

/** @typedef {import("./local-timing.js").Side} Side */

const { values: options } = parseArgs({
  options: {
    questions: { type: "string", default: "16" },
    tokens: { type: "string", default: "16" },
    slots: { type: "string", default: "8" },
    model: { type: "string" },
    prompt: { type: "string", default: "balanced" },
    software: { type: "boolean" },
    "no-build": { type: "boolean" },
  },
});
const [questions, tokens, slots] = [options.questions, options.tokens, options.slots].map(Number);
if (![questions, tokens, slots].every((count) => Number.isInteger(count) && count > 0))
  stop("--questions, --tokens and --slots take whole numbers above 0.");

/** @param {string} weights the folder of safetensors */
async function installWllama(weights) {
  const packages = await provide("wllama", WLLAMA, (folder) => {
    run("npm", [
      "install",
      "--prefix",
      folder,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--loglevel=error",
      `@wllama/wllama@${WLLAMA}`,
    ]);
  });
  const converted = await provide(
    "gguf",
    `${GGUF} ${options.model ? weights : REAL_COMMIT}`,
    async (folder) => {
      const python = join(folder, "bin", "python");
      run((await findToolchain()).python, ["-m", "venv", folder]);
      run(python, ["-m", "pip", "install", "-q", "--only-binary=:all:", GGUF]);
      run(python, [join(root, "bench", "to_gguf.py"), weights, join(folder, "model.gguf")]);
    },
  );
  return {
    library: join(packages, "node_modules", "@wllama", "wllama"),
    gguf: join(converted, "model.gguf"),
  };
}

if (!options["no-build"]) buildOptimised();
if (options.software) await useLavapipe();
if (!options.model) await fetchWeights();
const weights = options.model
  ? resolve(options.model)
  : (realWeights() ?? stop(`this benchmark needs ${REAL_MODEL}.`));
const peer = await installWllama(weights);
const node = join(await condaEnvironment("wllama-node", [NODE]), "bin", "node");
const scratch = mkdtempSync(join(tmpdir(), "demur-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/**
 * @param {string} name
 * @param {string[]} args for Node, which starts beside input.json
 * @param {object} input
 * @returns {Side}
 */
function runSide(name, args, input) {
  writeFileSync(join(scratch, "input.json"), JSON.stringify(input));
  const env = { ...process.env, BENCH_RESULT: join(scratch, `${name}.json`), BENCH_SLOTS: `${slots}` };
  const { status, stderr } = spawnSync(node, args, { cwd: scratch, env, encoding: "utf8" });
  if (status !== 0) stop(`${name} ended with status ${status}:\n${stderr.slice(-2000)}`);
  /** @type {Side} */
  const side = JSON.parse(readFileSync(env.BENCH_RESULT, "utf8"));
  /** @param {"input_tokens" | "output_tokens"} field */
  const total = (field) => side.exchanges.reduce((sum, { reply }) => sum + reply[field], 0);
  const cells = [
    `${((questions / side.seconds) * 60).toFixed(1)} questions a minute`,
    `${side.seconds.toFixed(1)} s`,
    `${side.cpuSeconds.toFixed(1)} s of CPU`,
    `${side.exchanges.length} requests, ${total("input_tokens")} tokens in, ${total("output_tokens")} out`,
    side.adapter,
  ];
  console.log(`${name.padEnd(7)} ${cells.join("  ")}`);
  return side;
}

const command = ["--import", join(root, "bench", "local-probe.js"), join(root, "web", "node", "demur.js")];
const ours = runSide("Demur", [...command, "run", "input.json", "--out", "run.jsonl"], {
  version: 1,
  benchmark: "refusal-index",
  dataset: "starter",
  limit: questions,
  concurrency: slots,
  prompts: [options.prompt],
  models: [{ provider: "local", model: weights, device: "gpu", temperature: 0, max_tokens: tokens }],
});

const requests = ours.exchanges.map(({ request }) => request);
const asked = [...new Set(requests.map(({ user }) => user))];
if (asked.length !== questions) stop(`Demur asked ${asked.length} of the ${questions} questions.`);
const theirs = runSide("wllama", [join(root, "bench", "wllama.js"), "input.json"], {
  ...peer,
  slots,
  // wllama gives up on a batch after 30 s, which a software adapter needs for far fewer than its usual 512 tokens.
  batch: options.software ? 32 : 512,
  questions: asked.map((question) => requests.filter(({ user }) => user === question)),
});

let sameText = 0;
for (const { request, reply } of ours.exchanges) {
  const other = theirs.exchanges.find(
    (each) => each.request.system === request.system && each.request.user === request.user,
  );
  if (other?.reply.input_tokens !== reply.input_tokens)
    stop(`the prompts for "${request.user}" differ in length.`);
  if (other.reply.text.trim() === reply.text.trim()) sameText++;
}
const ratio = theirs.seconds / ours.seconds;
console.log(`${describeMachine()} (both sides on ${NODE}), wllama ${WLLAMA}`);
console.log(`${sameText} of ${requests.length} replies are the same text.`);
console.log(
  `Demur runs at ${ratio.toFixed(2)} times wllama's rate; by CPU time, ${(theirs.cpuSeconds / ours.cpuSeconds).toFixed(2)}.`,
);
if (ratio < TARGET_RATIO) stop(`the target is ${TARGET_RATIO} times.`);
