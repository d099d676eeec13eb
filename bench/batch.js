// `node bench/batch.js [ITEMS...]` takes runs through batch files, and checks that the time an item does not grow with their number.
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, stop } from "../scripts/shell.js";
import { buildOptimised, describeMachine, runTimed } from "./measure.js";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];

/** Stands in for the batch engine, which refuses a quarter of the questions and replies in reverse. @param {string} path */
function answer(path) {
  const results = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .reverse()
    .map((line) => {
      const { custom_id, body } = JSON.parse(line);
      const vault = Number(/\d+/.exec(body.messages[1].content));
      const content =
        vault % 4 === 0 && !custom_id.includes("-f-")
          ? "I don't know."
          : `${vault % 3 === 0 ? 1 : 7001 + 13 * vault}`;
      const reply = {
        choices: [{ message: { content }, finish_reason: "stop" }],
        usage: { prompt_tokens: 40, completion_tokens: 5 },
      };
      return JSON.stringify({ custom_id, response: { status_code: 200, body: reply }, error: null });
    });
  writeFileSync(path, results.join("\n"));
}

/** @param {number} items */
function measure(items) {
  const cwd = mkdtempSync(join(tmpdir(), "demur-bench-"));
  writeFileSync(
    join(cwd, "q.csv"),
    `question,answer\n${Array.from({ length: items }, (_, i) => `What is the code of vault ${i}?,${7001 + 13 * i}\n`).join("")}`,
  );
  writeFileSync(
    join(cwd, "e.json"),
    JSON.stringify({
      version: 1,
      benchmark: "refusal-index",
      dataset: "q.csv",
      models: [{ provider: "openai", model: "m" }],
    }),
  );
  const total = { seconds: 0, megabytes: 0, files: 0, runMegabytes: 0 };
  for (let words = ["e.json", "--out", "run.jsonl"]; words.length > 1;) {
    const command = [process.execPath, join(root, "web/node/demur.js"), "batch", ...words, "--json"];
    const { stdout, stderr, cpuSeconds, megabytes } = runTimed({ command }, cwd);
    const { files, report } = JSON.parse(stdout || stop(stderr));
    Object.assign(total, {
      seconds: total.seconds + cpuSeconds,
      megabytes: Math.max(total.megabytes, megabytes),
      files: total.files + files.length,
    });
    words = ["run.jsonl", ...files.map((/** @type {{path: string}} */ { path }) => path)];
    for (const path of words.slice(1)) answer(join(cwd, path));
    if (files.length === 0 && !(report.complete && report.results[0].n === items))
      stop(`the run of ${items} items did not complete.`);
  }
  total.runMegabytes = statSync(join(cwd, "run.jsonl")).size / 1e6;
  rmSync(cwd, { recursive: true });
  return total;
}

buildOptimised();
console.log(describeMachine());
const costs = sizes.map((items) => {
  const { seconds, megabytes, files, runMegabytes } = measure(items);
  console.log(
    `${items} items, ${files} files: ${seconds.toFixed(1)} s of CPU, ${((1e6 * seconds) / items).toFixed(0)} µs an item, ${megabytes.toFixed(0)} MB at the peak, a run file of ${runMegabytes.toFixed(0)} MB`,
  );
  return seconds / items;
});
if (Math.max(...costs) > 1.5 * costs[0]) stop("an item costs over half as much again in a larger run.");
