// Writes the static site to dist/site, from web/page and the built core. Every address that it loads is relative.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { root } from "./shell.js";
import { writeServiceWorker, writeSingleFile } from "./site-offline.js";
import { withPreview, writePreview } from "./site-preview.js";

const require = createRequire(import.meta.url);
const inter = join(root, "node_modules", "@expo-google-fonts", "inter");

// What the canvas can draw. The browser draws any text that has other characters.
const LETTERS = [
  ...[
    [0x20, 0x7e],
    [0xa0, 0xac],
    [0xae, 0xff],
  ].flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i)),
  ),
  "–—‘’“”•…−≈≤≥←↑→↓▼ρμ",
].join("");

/**
 * @param {string} face a folder of the Inter package
 * @returns {Promise<Buffer>}
 */
function subsetInter(face) {
  const font = readFileSync(join(inter, face, `Inter_${face}.ttf`));
  return require("subset-font")(font, LETTERS, { targetFormat: "truetype", noLayoutClosure: true });
}

/** @param {string[]} inputs a bundle's source files */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders]
    .map((folder) => `${basename(folder)}\n\n${readFileSync(join(root, folder, "LICENSE"), "utf8")}`)
    .join("\n\n");
}

/** @param {string} site */
function copyGallery(site) {
  for (const name of readdirSync(join(root, "gallery")))
    if (name === "gallery.json" || name.endsWith(".run"))
      copyFileSync(join(root, "gallery", name), join(site, name));
}

/** The command loads llama.cpp from these files too. @param {string} site */
function copyLlama(site) {
  const files = {
    "wllama.js": "wllama/esm/index.min.js",
    "wllama.wasm": "wllama/esm/wasm/wllama.wasm",
    "wllama-compat.js": "wllama-compat/wasm/wllama.js",
    "wllama-compat.wasm": "wllama-compat/wasm/wllama.wasm",
    "wllama-licence.txt": "wllama/LICENCE",
  };
  for (const [name, path] of Object.entries(files))
    copyFileSync(join(root, "node_modules", "@wllama", path), join(site, name));
}

export async function buildSite() {
  const site = join(root, "dist", "site");
  const source = join(root, "web", "page");
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });

  // Imported here, since the build may only just have installed it.
  const esbuild = await import("esbuild");
  /** @type {import("esbuild").BuildOptions} */
  const bundling = {
    absWorkingDir: root,
    outdir: site,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
  };
  const define = { "globalThis.VERSION": JSON.stringify(require("../package.json").version) };
  const page = await esbuild.build({
    ...bundling,
    define,
    entryPoints: [join(source, "main.js"), join(source, "page.css")],
    external: ["*.ttf"],
    metafile: true,
  });
  writeFileSync(join(site, "page-licences.txt"), licencesOf(Object.keys(page.metafile.inputs)));
  const unpacker = await esbuild.build({
    ...bundling,
    entryPoints: ["web/unpack.js"],
    inject: [join(source, "buffer.js")],
    metafile: true,
  });
  writeFileSync(join(site, "unpack-licences.txt"), licencesOf(Object.keys(unpacker.metafile.inputs)));
  const engine = await esbuild.build({
    ...bundling,
    format: "iife",
    entryPoints: { "engine-worker": "web/engine/browser-worker.js" },
    // Its "exports" lead only to the build for Node.
    alias: { "@huggingface/gguf": "./node_modules/@huggingface/gguf/dist/browser/index.mjs" },
    metafile: true,
  });
  writeFileSync(join(site, "engine-licences.txt"), licencesOf(Object.keys(engine.metafile.inputs)));
  copyLlama(site);
  copyGallery(site);
  const html = readFileSync(join(source, "index.html"), "utf8");
  writeFileSync(join(site, "index.html"), withPreview(html, process.env.DEMUR_SITE_URL));
  for (const name of ["icon.svg", "timer-worker.js"]) copyFileSync(join(source, name), join(site, name));
  for (const [folder, name] of [
    ["page", "demur"],
    ["core", "engine"],
  ]) {
    // Not every static host knows that .mjs is JavaScript.
    copyFileSync(join(root, "dist", folder, `${name}.mjs`), join(site, `${name}.js`));
    copyFileSync(join(root, "dist", folder, `${name}.wasm`), join(site, `${name}.wasm`));
  }
  writeFileSync(join(site, "inter-regular.ttf"), await subsetInter("400Regular"));
  writeFileSync(join(site, "inter-strong.ttf"), await subsetInter("600SemiBold"));
  copyFileSync(join(root, "datasets", "starter", "UNICODE-LICENSE.txt"), join(site, "unicode-licence.txt"));
  copyFileSync(join(inter, "LICENSE_FONT"), join(site, "inter-licence.txt"));
  await writePreview(site);
  await writeServiceWorker(site);
  writeSingleFile(site);
}
