// Finds or installs the compilers, linters and npm packages.
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { root, run, stop, toolsDir, which } from "./shell.js";

const COMPILERS = ["emscripten=4.0.9", "clangxx=21.1.8", "cmake=4.4.4", "ninja=1.13.2", "ccache=4.14", "pip"];
// The emscripten package brings Binaryen 117, which rejects the flags of an optimised link.
const BINARYEN = ["binaryen=121"];
// clang-tidy reads only the headers, and the precompiled headers, of its own version of clang.
const LINTERS = ["clang-tools=22.1.0", "clangxx=22.1.0"];

const condaInstaller = () => which("micromamba", "mamba", "conda");

/**
 * Makes a folder under the tools folder once, and again when `recipe` changes.
 * @param {string} name
 * @param {string} recipe
 * @param {(folder: string) => void | Promise<void>} make
 * @returns {Promise<string>} the folder
 */
export async function provide(name, recipe, make) {
  const folder = join(toolsDir, name);
  const stamp = `${folder}.done`;
  if (existsSync(folder) && existsSync(stamp) && readFileSync(stamp, "utf8") === recipe) return folder;
  console.error(`Installing ${name} in ${folder}`);
  for (const path of [stamp, folder]) rmSync(path, { recursive: true, force: true });
  await make(folder);
  writeFileSync(stamp, recipe);
  return folder;
}

/**
 * @param {string} name
 * @param {string[]} packages
 * @returns {Promise<string>} an environment that holds these conda-forge packages
 */
export function condaEnvironment(name, packages) {
  return provide(name, packages.join(" "), (folder) => {
    const installer = condaInstaller() ?? stop(`${name} needs micromamba, mamba or conda on PATH.`);
    run(installer, [
      "create",
      "-y",
      "-q",
      "-p",
      folder,
      "--override-channels",
      "-c",
      "conda-forge",
      ...packages,
    ]);
  });
}

/** @param {string} folder */
function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * @typedef {object} Toolchain
 * @property {string} emscripten the folder that holds emcc and its CMake files
 * @property {string} python
 * @property {string | undefined} nativeCompiler undefined leaves the choice to CMake
 */

/**
 * @param {string} emsdk
 * @returns {Promise<Toolchain>}
 */
async function emsdkToolchain(emsdk) {
  const python = which("python3") ?? stop("install Python 3 with pip: it fetches the C++ libraries.");
  if (!which("cmake") || !which("ninja")) {
    const packages = ["cmake==4.1.2", "ninja==1.13.0"];
    const folder = await provide("cmake", packages.join(" "), (target) =>
      run(python, ["-m", "pip", "install", "-q", "--target", target, ...packages]),
    );
    putOnPath(join(folder, "bin"));
    putOnPath(join(folder, "cmake", "data", "bin"));
  }
  return { emscripten: join(emsdk, "upstream", "emscripten"), python, nativeCompiler: process.env.CXX };
}

/** @returns {Promise<Toolchain>} */
async function condaToolchain() {
  const folder = await condaEnvironment("compilers", COMPILERS);
  process.env.EM_BINARYEN_ROOT = await condaEnvironment("binaryen", BINARYEN);
  putOnPath(join(folder, "bin"));
  Object.assign(process.env, {
    EM_COMPILER_WRAPPER: "ccache",
    CCACHE_DIR: join(toolsDir, "ccache"),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: "1",
    CCACHE_DEPEND: "1",
    CCACHE_SLOPPINESS: "pch_defines,time_macros",
  });
  return {
    emscripten: join(folder, "lib", "emscripten-4.0.9"),
    python: join(folder, "bin", "python3"),
    nativeCompiler: join(folder, "bin", "clang++"),
  };
}

/**
 * Puts the compilers on PATH. An activated emsdk wins over a conda-style installer.
 * @returns {Promise<Toolchain>}
 */
export function findToolchain() {
  if (process.env.EMSDK) return emsdkToolchain(process.env.EMSDK);
  const emcc = which("emcc");
  if (emcc?.endsWith(join("upstream", "emscripten", "emcc")))
    return emsdkToolchain(join(dirname(emcc), "..", ".."));
  if (condaInstaller()) return condaToolchain();
  return stop("install micromamba (or mamba, conda, or emsdk 4.0.9 or later), then run this again.");
}

/** @returns {Promise<string>} the folder of clang-format and clang-tidy */
export async function findLinters() {
  return join(await condaEnvironment("linters", LINTERS), "bin");
}

export function installNodePackages() {
  if (Number(process.versions.node.split(".")[0]) < 20)
    stop("install Node 20 or later, then run this again.");
  const installed = join(root, "node_modules", ".package-lock.json");
  const lock = join(root, "package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs) return;
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
}
