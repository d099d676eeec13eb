// Configures and builds the CMake trees: build/wasm (the product), build/native (sanitizers) and
// build/fuzz. build/lint is never built: it tells clang-tidy how to read each file.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fetchGoogleTest, fetchLibraries } from "./libraries.js";
import { root, run, toolsDir, which } from "./shell.js";
import { findLinters, findToolchain, installNodePackages } from "./toolchain.js";

/** @typedef {"wasm" | "native" | "fuzz" | "lint"} Tree */

/**
 * Installs what is missing and configures a tree. A DEMUR_*_DIR variable replaces a fetched library.
 * @param {Tree} tree
 * @param {{tests: boolean}} wanted
 * @returns {Promise<string>} the tree's folder
 */
export async function configure(tree, { tests }) {
  const toolchain = await findToolchain();
  installNodePackages();
  const folder = join(root, "build", tree);
  const options = await fetchLibraries(toolchain.python);
  // Once a tree has tests it keeps them, so that a plain build does not configure it again.
  if (tests || existsSync(join(folder, "tests"))) options.DEMUR_GOOGLETEST_DIR = await fetchGoogleTest();
  for (const name of Object.keys(options)) options[name] = process.env[name] ?? options[name];
  options.DEMUR_PRECOMPILED_DIR = join(toolsDir, "precompiled");
  options.DEMUR_NODE = process.execPath;
  // Compiling each file alone shows that it includes what it uses, and gives editors a command for each.
  options.DEMUR_UNITY = tree === "native" ? "OFF" : "ON";
  options.DEMUR_REQUIRE_SHARED = process.env.CI ? "ON" : "OFF";
  if (tree === "wasm") {
    options.CMAKE_TOOLCHAIN_FILE = join(
      toolchain.emscripten,
      "cmake",
      "Modules",
      "Platform",
      "Emscripten.cmake",
    );
    options.CMAKE_CROSSCOMPILING_EMULATOR = process.execPath;
    options.DEMUR_QUICK_LINK = process.env.DEMUR_QUICK_LINK ? "ON" : "OFF";
  } else if (tree === "lint") {
    options.CMAKE_CXX_COMPILER = join(await findLinters(), "clang++");
  } else {
    if (toolchain.nativeCompiler) options.CMAKE_CXX_COMPILER = toolchain.nativeCompiler;
    if (tree === "fuzz") options.DEMUR_FUZZ = "ON";
    if (which("ccache")) options.CMAKE_CXX_COMPILER_LAUNCHER = "ccache";
  }
  const flags = Object.entries(options).map(([name, value]) => `-D${name}=${value}`);
  const stamp = join(folder, "options.txt");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== flags.join("\n")) {
    run("cmake", [
      "-S",
      root,
      "-B",
      folder,
      "-G",
      "Ninja",
      "--log-level=WARNING",
      "--no-warn-unused-cli",
      ...flags,
    ]);
    writeFileSync(stamp, flags.join("\n"));
  }
  return folder;
}

/**
 * @param {string} folder a configured tree
 * @param {string[]} targets
 */
export function build(folder, targets) {
  run("cmake", [
    "--build",
    folder,
    "-j",
    String(availableParallelism()),
    "--target",
    ...targets,
    "--",
    "-k",
    "0",
  ]);
}
