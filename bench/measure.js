// Measures whole processes as they ask the loopback server.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { root, run, stop, which } from "../scripts/shell.js";
import { questions } from "./questions.js";

export const CONCURRENCY = 64;

/**
 * @typedef {{folder: string, baseUrl: string, count: number}} Job `folder` is empty, and the tool's own
 * @typedef {{command: string[], env?: Record<string, string>}} Launch
 * @typedef {(job: Job) => Launch} Tool writes its input files, and says how to start it
 * @typedef {{requests: number, questions: number, mostInFlight: number}} Tally
 * @typedef {Tally & {seconds: number, cpuSeconds: number, megabytes: number}} Measurement
 */

let scratch = "";

/** @returns {string} a folder that is removed at the end. It is also every tool's home. */
export function scratchFolder() {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), "demur-bench-"));
    process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  }
  return scratch;
}

export function buildOptimised() {
  delete process.env.DEMUR_QUICK_LINK;
  run(process.execPath, [join(root, "scripts", "build.js")]);
}

/** @type {(job: Job) => string} writes the questions as JSON Lines, and returns the path */
export function writeQuestions({ folder, count }) {
  const path = join(folder, "questions.jsonl");
  const lines = questions(count).map((item) => `${JSON.stringify(item)}\n`);
  writeFileSync(path, lines.join(""));
  return path;
}

/** @type {Tool} */
export function demur(job) {
  const experiment = {
    version: 1,
    benchmark: "refusal-index",
    dataset: writeQuestions(job),
    concurrency: CONCURRENCY,
    models: [
      { provider: "openai-compatible", base_url: job.baseUrl, model: "bench", key_env: "OPENAI_API_KEY" },
    ],
  };
  writeFileSync(join(job.folder, "experiment.json"), JSON.stringify(experiment));
  return {
    command: [
      process.execPath,
      join(root, "web", "node", "demur.js"),
      "run",
      "experiment.json",
      "--out",
      "run.jsonl",
    ],
  };
}

/**
 * @param {{latencyMs: number, refuseEvery: number, reasoningBytes?: number}} behaviour
 * @returns {Promise<{address: string, close: () => void}>}
 */
export async function startServer({ latencyMs, refuseEvery, reasoningBytes = 0 }) {
  const script = join(root, "bench", "server.js");
  const child = spawn(process.execPath, [script, `${latencyMs}`, `${refuseEvery}`, `${reasoningBytes}`], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const [line] = await once(child.stdout, "data");
  return { address: String(line).trim(), close: () => child.stdin.end() };
}

/** @type {(address: string) => Promise<Tally>} */
export async function takeTally(address) {
  const [response] = await once(get(`${address}/tally`, { agent: false }), "response");
  return /** @type {Tally} */ (await json(response));
}

/**
 * Runs a command to its end. CPU time includes its children; memory is the peak of its largest process.
 * @param {Launch} launch
 * @param {string} folder where it runs
 */
export function runTimed({ command, env }, folder) {
  const time = which("gtime", "time") ?? stop("install GNU time, which measures CPU time and peak memory.");
  const usage = join(folder, "usage.txt");
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(time, ["-q", "-f", "%U %S %M", "-o", usage, ...command], {
    cwd: folder,
    // None of the user's keys, proxies or settings.
    env: { PATH: process.env.PATH, HOME: scratchFolder(), OPENAI_API_KEY: "sk-benchmark-only", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - start) / 1000;
  const [user, system, kibibytes] = readFileSync(usage, "utf8").split(" ").map(Number);
  return { status, stdout, stderr, seconds, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6 };
}

/**
 * Times a tool, and checks that it asked every question.
 * @param {Tool} tool
 * @param {string} address the server's
 * @param {number} count of questions
 * @returns {Promise<Measurement>}
 */
export async function measure(tool, address, count) {
  const folder = mkdtempSync(join(scratchFolder(), "job-"));
  const { status, stdout, stderr, ...cost } = runTimed(
    tool({ folder, baseUrl: `${address}/v1`, count }),
    folder,
  );
  if (status !== 0)
    stop(`${tool.name} ended with status ${status}:\n${stdout.slice(-2000)}${stderr.slice(-2000)}`);
  const tally = await takeTally(address);
  if (tally.questions !== count) stop(`${tool.name} asked ${tally.questions} of the ${count} questions.`);
  return { ...tally, ...cost };
}

/** @type {(rounds: Measurement[]) => Measurement} the median times and the largest peak */
export function summarise(rounds) {
  /** @param {"seconds" | "cpuSeconds"} field */
  const median = (field) => rounds.map((round) => round[field]).sort((a, b) => a - b)[rounds.length >> 1];
  const megabytes = Math.max(...rounds.map((round) => round.megabytes));
  return { ...rounds[0], seconds: median("seconds"), cpuSeconds: median("cpuSeconds"), megabytes };
}

export const describeMachine = () =>
  `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.versions.node}`;
