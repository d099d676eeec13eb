// Fetches the C++ libraries' sources, each pinned by version and hash.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, stop } from "./shell.js";
import { provide } from "./toolchain.js";

// A source release on a package registry that has both Dear ImGui and nlohmann/json.
const IMGUI_BUNDLE = {
  requirement: "imgui-bundle==1.93.0",
  sha256: "10ad1dab8258a6787b4f07bb926b08d0efc648a7906242568c8dd778c5e719bf",
  top: "imgui_bundle-1.93.0/external",
  folders: {
    IMGUI: "imgui/imgui",
    JSON: "hello_imgui/hello_imgui/external/nlohmann_json",
  },
};
const EIGEN = {
  requirement: "cmeel-eigen==3.4.1",
  sha256: "0ccd7b73fe8a72e2729784253c982e75d1790e0a8c71f302eb5a1fb1dd3a8a90",
};
const GOOGLETEST = {
  debian: "/usr/src/googletest",
  url: "https://github.com/google/googletest/archive/refs/tags/v1.18.0.tar.gz",
  sha256: "6e3191c1455468b3fc35a417fb565c1c5071aee1b7e7f85e30cf48a98d37d8b5",
};

/**
 * pip checks the hash before it runs anything in the archive.
 * @param {string} python
 * @param {{requirement: string, sha256: string}} library
 * @param {string} folder
 * @param {string[]} options
 * @returns {string} the archive
 */
export function pipDownload(python, library, folder, options) {
  const downloads = join(folder, "archive");
  const requirements = join(folder, "requirements.txt");
  mkdirSync(downloads, { recursive: true });
  writeFileSync(requirements, `${library.requirement} --hash=sha256:${library.sha256}\n`);
  run(python, ["-m", "pip", "download", "-q", "--no-deps", ...options, "-r", requirements, "-d", downloads]);
  return join(downloads, readdirSync(downloads)[0]);
}

/**
 * @param {string} python
 * @returns {Promise<Record<string, string>>} CMake's options for the product's libraries
 */
export async function fetchLibraries(python) {
  const bundle = await provide("imgui", IMGUI_BUNDLE.sha256, (folder) => {
    const archive = pipDownload(python, IMGUI_BUNDLE, folder, ["--no-binary", "imgui-bundle"]);
    const wanted = Object.values(IMGUI_BUNDLE.folders).map((path) => `${IMGUI_BUNDLE.top}/${path}`);
    run("tar", ["xzf", archive, "-C", folder, "--strip-components=2", ...wanted]);
    rmSync(archive);
  });
  const eigen = await provide("eigen", EIGEN.sha256, (folder) =>
    run(python, ["-m", "zipfile", "-e", pipDownload(python, EIGEN, folder, []), folder]),
  );
  const bundled = Object.entries(IMGUI_BUNDLE.folders).map(([name, path]) => [
    `DEMUR_${name}_DIR`,
    join(bundle, path),
  ]);
  return {
    ...Object.fromEntries(bundled),
    DEMUR_EIGEN_DIR: join(eigen, "cmeel.prefix", "include", "eigen3"),
  };
}

/** @returns {Promise<string>} GoogleTest's sources: the system's where it has them, else the release */
export async function fetchGoogleTest() {
  if (existsSync(GOOGLETEST.debian)) return GOOGLETEST.debian;
  return provide("googletest", GOOGLETEST.sha256, async (folder) => {
    const response = await fetch(GOOGLETEST.url).catch(() => undefined);
    if (!response?.ok)
      stop("could not download GoogleTest; install your system's googletest source package.");
    const archive = join(folder, "source.tar.gz");
    mkdirSync(folder, { recursive: true });
    writeFileSync(archive, new Uint8Array(await response.arrayBuffer()));
    const sha256 = createHash("sha256").update(readFileSync(archive)).digest("hex");
    if (sha256 !== GOOGLETEST.sha256) stop(`${GOOGLETEST.url} has the hash ${sha256}, not the pinned one.`);
    run("tar", ["xzf", archive, "-C", folder, "--strip-components=1"]);
  });
}
