// `npm test` runs everything. `npm test -- native stats` runs one layer in one tree; `npm test -- e2e cli`, one file.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installInspect } from "../bench/peers.js";
import { build, configure } from "./cmake.js";
import { useLavapipe } from "./lavapipe.js";
import { findChromium, root, run, stop } from "./shell.js";
import { fetchWeights } from "./weights.js";

/**
 * @param {import("./cmake.js").Tree} tree
 * @param {string[]} layers none for all
 */
async function unitTests(tree, layers) {
  const folder = await configure(tree, { tests: true });
  build(folder, layers.length > 0 ? layers.map((layer) => `${layer}_tests`) : ["all_tests"]);
  const chosen = layers.length > 0 ? ["-R", `^(${layers.join("|")})$`, "--verbose"] : [];
  run("ctest", ["--test-dir", folder, "-j", "2", "--output-on-failure", "--no-tests=error", ...chosen]);
}

/** @param {string[]} prefixes none for all */
async function endToEndTests(prefixes) {
  if (!findChromium()) stop("install Chromium: the browser tests need it on PATH.");
  run(process.execPath, ["scripts/build.js"]);
  const files = readdirSync(join(root, "tests", "e2e"))
    .filter((name) => name.endsWith(".test.js"))
    .filter((name) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix)));
  if (files.length === 0) stop(`no test file in tests/e2e starts with ${prefixes.join(" or ")}.`);
  await useLavapipe();
  if (files.some((name) => name.startsWith("command-export"))) await installInspect();
  if (files.some((name) => name.startsWith("gpu")))
    build(await configure("wasm", { tests: false }), ["probe"]);
  const paths = files.map((name) => `tests/e2e/${name}`);
  run(process.execPath, ["--test", "--test-concurrency=1", "--test-reporter=spec", ...paths]);
}

const [part, ...names] = process.argv.slice(2);
if (part && !["wasm", "native", "e2e"].includes(part)) stop(`"${part}" is not one of wasm, native and e2e.`);
if (!part || part === "e2e") await fetchWeights();
if (!part || part === "wasm") await unitTests("wasm", names);
if (!part || part === "native") await unitTests("native", names);
if (!part || part === "e2e") await endToEndTests(names);
