// `node bench/local.js` asks Demur's engine and wllama the same requests of one GGUF file, by turns. It needs Linux.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { realGguf } from "../scripts/gguf.js";
import { useLavapipe } from "../scripts/lavapipe.js";
import { root, stop } from "../scripts/shell.js";
import { condaEnvironment } from "../scripts/toolchain.js";
import { CHAT_MODEL } from "../scripts/weights.js";
import { buildOptimised, describeMachine, scratchFolder } from "./measure.js";

/** @typedef {import("./local-side.js").Side} Side */

// wllama's quicker build, and its WebGPU path, need a newer Node than Demur does. Both sides run on it.
const NODE = "nodejs=26.10.0";

// `peer` is for wllama's loadModel. docs/validation.md says what else was tried.
/** @type {Record<string, {target: number, peer: object}>} */
const PATHS = {
  cpu: { target: 2, peer: { n_gpu_layers: 0, n_parallel: 4 } },
  software: { target: 5, peer: { n_parallel: 4, n_batch: 64, n_ubatch: 64 } },
  gpu: { target: 3, peer: { n_parallel: 16 } },
};
/** @type {Record<string, string>} */
const DATASETS = { "refusal-index": "starter", "evidence-flip": "evidence-flip" };

const { values: options } = parseArgs({
  options: {
    path: { type: "string", default: "cpu,software" },
    benchmark: { type: "string", default: Object.keys(DATASETS).join() },
    weights: { type: "string", default: "Q4_0,F16" },
    questions: { type: "string", default: "64" },
    tokens: { type: "string", default: "8" },
    runs: { type: "string", default: "3" },
    peer: { type: "string", default: "{}" },
    "no-build": { type: "boolean" },
  },
});
const [questions, tokens, runs] = [options.questions, options.tokens, options.runs].map(Number);
if (![questions, tokens, runs].every((count) => Number.isInteger(count) && count > 0))
  stop("--questions, --tokens and --runs take whole numbers above 0.");
if (!options["no-build"]) buildOptimised();
const node = join(await condaEnvironment("wllama-node", [NODE]), "bin", "node");

const newFolder = () => mkdtempSync(join(scratchFolder(), "job-"));

/** @type {(cwd: string, args: string[], output: string) => string} the path of the file or folder that it must write */
function runNode(cwd, args, output) {
  const { status, signal, stderr } = spawnSync(node, args, { cwd, encoding: "utf8" });
  if (!existsSync(join(cwd, output)))
    stop(`${args[0]} ended with ${signal ?? status}:\n${stderr.slice(-2000)}`);
  return join(cwd, output);
}

/** The first pass of a run, as the command would send it. @param {string} benchmark */
function requestsOf(benchmark) {
  const folder = newFolder();
  const models = [{ provider: "openai", model: "any" }];
  const experiment = { version: 1, benchmark, dataset: DATASETS[benchmark], limit: questions, models };
  writeFileSync(join(folder, "experiment.json"), JSON.stringify(experiment));
  const verb = ["batch", "experiment.json", "--out", "run.jsonl", "--requests", "requests"];
  const requests = runNode(folder, [join(root, "web", "node", "demur.js"), ...verb], "requests");
  const written = readdirSync(requests, { recursive: true, encoding: "utf8" });
  const file = written.find((name) => name.endsWith(".jsonl")) ?? stop("demur batch wrote no requests.");
  return readFileSync(join(requests, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).body.messages)
    .map(([system, user]) => ({ system: system.content, user: user.content, max_tokens: tokens }));
}

/** @type {(job: import("./local-side.js").Job) => Side} */
function runSide(job) {
  const folder = newFolder();
  writeFileSync(join(folder, "job.json"), JSON.stringify(job));
  const written = runNode(folder, [join(root, "bench", "local-side.js")], "side.json");
  /** @type {Side} */
  const side = JSON.parse(readFileSync(written, "utf8"));
  /** @param {"input_tokens" | "output_tokens"} field */
  const total = (field) => side.replies.reduce((sum, reply) => sum + reply[field], 0);
  console.log(
    `  ${job.engine.padEnd(6)} ${side.seconds.toFixed(1)} s, ${total("input_tokens")} tokens in, ${total("output_tokens")} out, load ${loadavg()[0].toFixed(1)}, ${side.ranOn}`,
  );
  return side;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {(job: Omit<import("./local-side.js").Job, "engine">) => number} the median ratio */
function compare(job) {
  const pairs = Array.from({ length: runs }, () => [
    runSide({ ...job, engine: "Demur" }),
    runSide({ ...job, engine: "wllama" }),
  ]);
  const [ours, theirs] = pairs[0].map(({ replies }) => replies);
  if (ours.some((reply, i) => reply.input_tokens !== theirs[i].input_tokens))
    stop("the prompts differ in length.");
  const same = ours.filter((reply, i) => reply.text.trim() === theirs[i].text.trim()).length;
  const ratios = pairs.map(([demur, wllama]) => wllama.seconds / demur.seconds);
  const rates = [0, 1].map((side) =>
    ((60 * ours.length) / median(pairs.map((pair) => pair[side].seconds))).toFixed(1),
  );
  console.log(
    `  ${rates.join(" against ")} questions a minute; ratios ${ratios.map((ratio) => ratio.toFixed(1)).join(", ")}; ${same} of ${ours.length} replies are the same text`,
  );
  return median(ratios);
}

const missed = [];
for (const path of options.path.split(",")) {
  const { target, peer } = PATHS[path] ?? stop(`--path takes ${Object.keys(PATHS).join(", ")}.`);
  if (path === "software") await useLavapipe();
  for (const benchmark of options.benchmark.split(",")) {
    for (const weights of options.weights.split(",")) {
      const name = `${path}, ${benchmark}, ${weights}`;
      console.log(name);
      const ratio = compare({
        file: weights.endsWith(".gguf") ? resolve(weights) : await realGguf(CHAT_MODEL, weights),
        device: path === "cpu" ? "cpu" : "gpu",
        peer: { ...peer, ...JSON.parse(options.peer) },
        requests: requestsOf(benchmark),
      });
      if (ratio < target) missed.push(`${name} (${target} times)`);
    }
  }
}
console.log(`${describeMachine()}; both sides on ${NODE}`);
if (missed.length > 0) stop(`these missed their targets: ${missed.join("; ")}.`);
