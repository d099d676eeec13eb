// `node bench/copula.js` times our WASM copula fit beside a SciPy likelihood search on the same tables.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, configure } from "../scripts/cmake.js";
import { root, run, stop } from "../scripts/shell.js";
import { findToolchain, provide } from "../scripts/toolchain.js";

// No one release has wheels for both the conda toolchain's Python and older system ones.
const PACKAGES = [
  ...["scipy==1.18.1", "numpy==2.5.5"].map((pin) => `${pin}; python_version >= "3.12"`),
  ...["scipy==1.17.1", "numpy==2.4.6"].map((pin) => `${pin}; python_version < "3.12"`),
];
const TARGET_SPEED_UP = 100;
// The search stops within 1e-5 of its optimum.
const AGREEMENT = 1e-4;

/** @typedef {(...counts: number[]) => number} Fit */
/** @typedef {{version: string, tables: number[][], rhos: number[], seconds: number}} Baseline */

/** @returns {Promise<Baseline>} */
async function runScipy() {
  const { python } = await findToolchain();
  const folder = await provide("scipy", PACKAGES.join(" "), (target) => {
    run(python, ["-m", "venv", target]);
    run(join(target, "bin", "python"), ["-m", "pip", "install", "-q", "--only-binary=:all:", ...PACKAGES]);
  });
  // Idle BLAS threads spin, which would be charged to SciPy.
  const env = { ...process.env, OPENBLAS_NUM_THREADS: "1" };
  const script = join(root, "bench", "copula.py");
  return JSON.parse(execFileSync(join(folder, "bin", "python"), [script], { env, encoding: "utf8" }));
}

/**
 * CPU time, so that other work on the machine matters little.
 * @param {Fit} fit
 * @param {number[][]} tables
 * @param {number} passes over the tables in each round
 * @returns {number} seconds for one table, in the best of three rounds
 */
function cpuSeconds(fit, tables, passes) {
  const rounds = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    for (let pass = 0; pass < passes; pass++) for (const table of tables) fit(...table);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6 / passes / tables.length;
  });
  return Math.min(...rounds);
}

const tree = await configure("wasm", { tests: false });
build(tree, ["copula_bench"]);
const { default: load } = await import(pathToFileURL(join(tree, "copula_bench.mjs")).href);
/** @type {{_fit_rho: Fit, _all_metrics: Fit}} */
const wasm = await load();

const scipy = await runScipy();
const fitSeconds = cpuSeconds(wasm._fit_rho, scipy.tables, 500);
const metricsSeconds = cpuSeconds(wasm._all_metrics, scipy.tables, 1);
const gap = Math.max(
  ...scipy.tables.map((table, row) => Math.abs(wasm._fit_rho(...table) - scipy.rhos[row])),
);
const speedUp = scipy.seconds / fitSeconds;

console.log(`${cpus()[0]?.model}, Node ${process.versions.node}, SciPy ${scipy.version}, ${scipy.tables.length} tables
SciPy likelihood search    ${(scipy.seconds * 1e6).toFixed(0)} µs a fit
Demur in WASM              ${(fitSeconds * 1e6).toFixed(2)} µs a fit, ${speedUp.toFixed(0)} times faster
All metrics and intervals  ${(metricsSeconds * 1e3).toFixed(2)} ms a table
Largest difference in rho  ${gap.toExponential(1)}`);
if (!(gap <= AGREEMENT)) stop(`the two fits differ by more than ${AGREEMENT}.`);
if (speedUp < TARGET_SPEED_UP) stop(`the fit is less than ${TARGET_SPEED_UP} times faster than SciPy's.`);
