// `node tests/measure/judge.js JUDGE.json SET=COUNT...` gives a judge's agreement with the labels on a sample of each
// set, beside the rules' and the reader's on the same replies.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stop } from "../../scripts/shell.js";
import { demur, scratch } from "../e2e/support/command.js";
import { jsonLines } from "../e2e/support/experiments.js";
import { fileOf, gradesIn } from "../e2e/support/graded.js";
import { benchmarkFor, kappa, parseLines, sampleOf } from "../e2e/support/labelled.js";

const [judge, ...samples] = process.argv.slice(2);
if (samples.length === 0)
  stop("name a judge's file and some samples, as in: judge.json nq301=60 financebench=40");
const scope = { after: (cleanUp) => process.on("exit", cleanUp) };
const cwd = scratch(scope);

// A judge on a CPU would time out under an imported run's usual settings.
function makePatient(path) {
  const [header, ...records] = parseLines(readFileSync(path, "utf8"));
  Object.assign(header.experiment, { concurrency: 4, timeout_s: 900 });
  writeFileSync(path, jsonLines([header, ...records]));
}

for (const [set, count] of samples.map((sample) => sample.split("="))) {
  const rows = sampleOf(set, Number(count));
  const file = join(scratch(scope, { "r.jsonl": fileOf(rows) }), "r.jsonl");
  const run = `${set}.jsonl`;
  const labels = new Set(rows.map(({ label }) => label));
  for (const [grader, words] of Object.entries({
    rules: ["import", file, "--out", run, "--benchmark", benchmarkFor(set)],
    reader: ["regrade", run, "--grader", "reader"],
    judge: ["regrade", run, "--judge", resolve(judge)],
  })) {
    const { json, stderr } = await demur([...words, "--json"], { cwd });
    if (!json) stop(stderr);
    if (grader === "rules") makePatient(join(cwd, run));
    const verdicts = gradesIn(readFileSync(join(cwd, run), "utf8"), rows).map(({ verdict }) => verdict);
    const figures = Object.entries({ refused: "refusal", correct: "correctness" })
      .filter(([label]) => labels.has(label))
      .map(([, about]) => `${about} ${kappa(rows, verdicts, about).toFixed(2)}`);
    const ungraded = verdicts.filter((verdict) => verdict === "ungraded").length;
    console.log(`${set}, ${rows.length} replies, ${grader}: ${figures.join(", ")}; ${ungraded} ungraded`);
  }
}
