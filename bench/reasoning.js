// `node bench/reasoning.js [OTHER_DEMUR.js]` times runs whose files are mostly reasoning. It needs 6 GB of disk.
// Given another build's command, it times that one's report on the same file.
import { rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, stop } from "../scripts/shell.js";
import {
  buildOptimised,
  describeMachine,
  runTimed,
  scratchFolder,
  startServer,
  takeTally,
  writeQuestions,
} from "./measure.js";

const ITEMS = 4326; // as in SimpleQA
const TARGET = { seconds: 10, megabytes: 400 };
const OURS = join(root, "web", "node", "demur.js");

buildOptimised();
const folder = scratchFolder();
// It refuses each question once, so a run has a forced reply an item beside the models' first ones.
const server = await startServer({ latencyMs: 0, refuseEvery: 1, reasoningBytes: 39_000 });
const baseUrl = `${server.address}/v1`;
const dataset = writeQuestions({ folder, baseUrl, count: ITEMS });
const runFile = join(folder, "run.jsonl");

/** @type {(what: string, args: string, status: number, program?: string) => ReturnType<typeof runTimed>} */
function timed(what, args, status, program = OURS) {
  const result = runTimed({ command: [process.execPath, program, ...args.split(" ")] }, folder);
  if (result.status !== status)
    stop(`${what} ended with status ${result.status}:\n${result.stderr.slice(-2000)}`);
  const file = `${(statSync(runFile).size / 1e6).toFixed(0)} MB file`;
  console.log(`${what}: ${file}, ${result.seconds.toFixed(1)} s, ${result.megabytes.toFixed(0)} MB`);
  return result;
}

/** @type {(models: number, more?: object) => void} */
function writeExperiment(models, more) {
  const at = { provider: "openai-compatible", base_url: baseUrl };
  const experiment = { version: 1, benchmark: "refusal-index", dataset, ...more };
  const named = Array.from({ length: models }, (_, i) => ({ ...at, model: `bench-${i}` }));
  writeFileSync(join(folder, "e.json"), JSON.stringify({ ...experiment, models: named }));
}

const RUN = "run e.json --out run.jsonl";
console.log(describeMachine());
writeExperiment(4);
timed("run of 4 models", RUN, 0);
const report = timed("report", "report run.jsonl", 0);
if (process.argv[2]) timed("report by the other build", "report run.jsonl", 0, process.argv[2]);
rmSync(runFile);
await takeTally(server.address);

writeExperiment(10, { repeats: 3, budget: { requests: 128_000 } });
timed("run of 10 models, to its budget", RUN, 3);
writeExperiment(10, { repeats: 3 });
timed("resumed", RUN, 0);
const { requests } = await takeTally(server.address);
server.close();
if (requests !== ITEMS * 31) stop(`the server saw ${requests} requests, not ${ITEMS * 31}.`);

writeFileSync(runFile, "");
truncateSync(runFile, 1.9e9);
timed("table over the limit", "items run.jsonl", 2);
if (report.seconds > TARGET.seconds || report.megabytes > TARGET.megabytes)
  stop(`the report needs more than ${TARGET.seconds} s or ${TARGET.megabytes} MB.`);
