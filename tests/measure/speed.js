// `npm run bench -- graders` times the rules on a reply that repeats itself, and the reader on real replies.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeMachine } from "../../bench/measure.js";
import { stop } from "../../scripts/shell.js";
import { fetchWeights, READERS_ENCODER } from "../../scripts/weights.js";
import { demur, scratch } from "../e2e/support/command.js";
import { jsonLines } from "../e2e/support/experiments.js";
import { sampleOf } from "../e2e/support/labelled.js";

await fetchWeights(READERS_ENCODER);
const { startReaderHub } = await import("../e2e/support/reader.js");
const scope = { after: (cleanUp) => process.on("exit", cleanUp) };
const [hub, cwd] = [await startReaderHub(scope), scratch(scope)];

async function secondsFor(rows, grader) {
  writeFileSync(
    join(cwd, "r.jsonl"),
    jsonLines(rows.map(({ question, answer, response }) => ({ question, answer, response }))),
  );
  const start = performance.now();
  const { status, stderr } = await demur(["grade", "r.jsonl", "--grader", grader, "--json"], {
    cwd,
    env: hub.env,
  });
  if (status !== 0) stop(stderr);
  return (performance.now() - start) / 1000;
}

const replyOf = (response) => [{ question: "Who built it?", answer: "Ada", response }];
const misses = [];
console.log(describeMachine());

const times = [];
for (const bytes of [200_000, 2_000_000]) {
  times.push(await secondsFor(replyOf("the answer is ".repeat(bytes / 14)), "rules"));
  console.log(`rules, one reply of ${bytes / 1000} kB: ${times.at(-1).toFixed(2)} s, with start-up`);
}
if (times[1] > 12 * times[0]) misses.push("the rules are not linear");

await secondsFor(replyOf("Bo"), "reader");
const loading = await secondsFor(replyOf("Bo"), "reader");
console.log(`reader, start-up once downloaded: ${loading.toFixed(1)} s`);
for (const set of ["simpleqa", "languages", "evouna-nq", "financebench"]) {
  const rows = sampleOf(set, 600);
  const rate = rows.length / ((await secondsFor(rows, "reader")) - loading);
  console.log(`reader, ${rows.length} replies of ${set}: ${rate.toFixed(0)} a second`);
  if (rate < 20) misses.push(`the reader is under 20 a second on ${set}`);
}
hub.close();
if (misses.length > 0) stop(`${misses.join("; ")}.`);
