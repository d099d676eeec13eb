// `npm run bench -- [NAME...]` reruns the measurements in the docs. One that fails or misses its target does not stop the rest.
import { spawnSync } from "node:child_process";
import { root, stop } from "../scripts/shell.js";
import { buildOptimised } from "./measure.js";

/** @type {Record<string, string[]>} each as arguments of node */
const BENCHMARKS = {
  copula: ["bench/copula.js"],
  throughput: ["bench/throughput.js"],
  scale: ["bench/scale.js"],
  reasoning: ["bench/reasoning.js"],
  batch: ["bench/batch.js"],
  page: ["bench/page.js"],
  graders: ["tests/measure/speed.js"],
  planning: ["bench/planning.js", "300"],
  local: ["bench/local.js"],
  // These print the coverage of the intervals and the graders' agreement, and build what the next three run.
  statistics: ["scripts/test.js", "wasm", "stats", "grade", "report"],
  studies: [
    "build/wasm/tests/stats_tests.cjs",
    "--gtest_also_run_disabled_tests",
    "--gtest_filter=Studies.*",
  ],
  coverage: ["build/wasm/tests/stats_tests.cjs", "--gtest_also_run_disabled_tests", "--gtest_filter=*Study"],
  corrected: [
    "build/wasm/tests/report_tests.cjs",
    "--gtest_also_run_disabled_tests",
    "--gtest_filter=*Coverage*",
  ],
  kernels: ["scripts/test.js", "e2e", "gpu"],
  gpu: ["tests/probe/profile.js"],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
for (const name of names)
  if (!(name in BENCHMARKS)) stop(`"${name}" is not one of ${Object.keys(BENCHMARKS).join(", ")}.`);
buildOptimised();
const failed = names.filter((name) => {
  console.log(`\n== ${name}: node ${BENCHMARKS[name].join(" ")}`);
  return spawnSync(process.execPath, BENCHMARKS[name], { cwd: root, stdio: "inherit" }).status !== 0;
});
if (failed.length > 0) stop(`these failed or missed a target: ${failed.join(", ")}.`);
