// `npm test` runs the quick tier, and `npm run test:full` everything. `npm test -- native stats` runs one layer
// in one tree, and `npm test -- e2e page-audit` the end-to-end files whose paths start so.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { installInspect } from "../bench/peers.js";
import { build, configure } from "./cmake.js";
import { realGguf } from "./gguf.js";
import { useLavapipe } from "./lavapipe.js";
import { findChromium, root, run, stop } from "./shell.js";
import { CHAT_MODEL, fetchWeights, READERS_ENCODER } from "./weights.js";

/**
 * @param {import("./cmake.js").Tree} tree
 * @param {string[]} layers none for all
 */
async function unitTests(tree, layers) {
  const folder = await configure(tree, { tests: true });
  build(folder, layers.length > 0 ? layers.map((layer) => `${layer}_tests`) : ["all_tests"]);
  const chosen = layers.length > 0 ? ["-R", `^(${layers.join("|")})$`, "--verbose"] : [];
  const jobs = String(availableParallelism());
  run("ctest", ["--test-dir", folder, "-j", jobs, "--output-on-failure", "--no-tests=error", ...chosen]);
}

/** @param {(name: string) => boolean} isWanted given a path under tests/e2e */
async function endToEndTests(isWanted) {
  if (!findChromium()) stop("install Chromium: the browser tests need it on PATH.");
  run(process.execPath, ["scripts/build.js"]);
  const files = readdirSync(join(root, "tests", "e2e"), { recursive: true, encoding: "utf8" }).filter(
    (name) => name.endsWith(".test.js") && isWanted(name),
  );
  if (files.length === 0) stop("no test file in tests/e2e has such a name.");
  await useLavapipe();
  // Here, so that no two test files make the same thing at once. Without the weights, those tests skip.
  if (files.some(isInFullTier)) await realGguf(CHAT_MODEL, "F16").catch(() => {});
  if (files.some((name) => name.includes("reader"))) await fetchWeights(READERS_ENCODER);
  if (files.some((name) => name.includes("command-export"))) await installInspect();
  if (files.some((name) => name.includes("gpu"))) build(await configure("wasm", { tests: false }), ["probe"]);
  const paths = files.map((name) => `tests/e2e/${name}`);
  // One more than there are cores, since a test spends some of its time waiting.
  const concurrency = `--test-concurrency=${availableParallelism() + 1}`;
  run(process.execPath, ["--test", concurrency, "--test-reporter=spec", ...paths]);
}

/** @param {string} name */
function isInFullTier(name) {
  return name.startsWith("full");
}

const [part = "quick", ...names] = process.argv.slice(2);
if (part === "wasm" || part === "native") {
  await unitTests(part, names);
} else if (part === "e2e") {
  await endToEndTests((name) =>
    names.length > 0 ? names.some((prefix) => name.startsWith(prefix)) : !isInFullTier(name),
  );
} else if (part === "quick" || part === "full") {
  // In one build, so that the tests compile while the product's slow link keeps only one core busy.
  build(await configure("wasm", { tests: true }), ["modules", "probe", "all_tests"]);
  await unitTests("wasm", []);
  if (part === "full") await unitTests("native", []);
  await endToEndTests((name) => part === "full" || !isInFullTier(name));
} else {
  stop(`"${part}" is not one of wasm, native, e2e and full.`);
}
