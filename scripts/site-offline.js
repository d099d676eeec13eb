// The two ways in which the built site works with no network: its service worker, and the single HTML file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./shell.js";
import { PREVIEW } from "./site-preview.js";

/** @type {(bytes: Buffer | string) => string} */
const hashOf = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;

/** @type {(site: string) => string[]} */
const filesToRun = (site) =>
  readdirSync(site).filter(
    (name) => name !== PREVIEW && !/\.txt$|^service-worker\.js$|^demur\.html$/.test(name),
  );

// llama.cpp is several times the size of all the rest, and most visitors never need it.
const isOnDemand = (/** @type {string} */ name) => name.startsWith("wllama");

/** @param {string} site */
export async function writeServiceWorker(site) {
  const files = Object.fromEntries(
    filesToRun(site).map((name) => [name, hashOf(readFileSync(join(site, name)))]),
  );
  const onDemand = Object.keys(files).filter(isOnDemand);
  const define = {
    "globalThis.SITE": JSON.stringify({ version: hashOf(JSON.stringify(files)), files, onDemand }),
  };
  const esbuild = await import("esbuild");
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: ["web/page/service-worker.js"],
    outdir: site,
    bundle: true,
    minify: true,
    define,
  });
}

/** @type {Record<string, string>} */
const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

/** web/page/assets.js unpacks it. @param {string} site */
export function writeSingleFile(site) {
  const read = (/** @type {string} */ name) => readFileSync(join(site, name));
  const inline = ["index.html", "main.js", "page.css", "icon.svg"];
  const script = read("main.js").toString().replaceAll("</script", "<\\/script");
  const style = read("page.css")
    .toString()
    .replace(/[\w-]+\.ttf/g, (name) => `data:font/ttf;base64,${read(name).toString("base64")}`);
  const packed = filesToRun(site)
    .filter((name) => !inline.includes(name) && !isOnDemand(name))
    .map(
      (name) =>
        `<script type="text/plain" data-file="${name}" data-type="${TYPES[extname(name)] ?? ""}">${gzipSync(read(name)).toString("base64")}</script>`,
    );
  const licences = readdirSync(site)
    .filter((name) => name.endsWith(".txt") && !isOnDemand(name))
    .map((name) => read(name).toString().replaceAll("<", "&lt;"));
  const changes = {
    "script-src 'self'": `script-src '${hashOf(script)}' blob:`,
    "style-src 'self'; font-src 'self'; img-src 'self' blob:; connect-src 'self'": `style-src '${hashOf(style)}'; font-src data:; img-src data: blob:; connect-src blob:`,
    '"icon.svg"': `"data:image/svg+xml;base64,${read("icon.svg").toString("base64")}"`,
    '<link rel="stylesheet" href="page.css" />': `<style>${style}</style>`,
    '<link rel="modulepreload" href="demur.js" />': "",
    '<script type="module" src="main.js"></script>': `<script type="module">${script}</script>`,
    "</main>": `</main>\n${packed.join("\n")}\n<template id="licences">${licences.join("\n\n")}</template>`,
  };
  let html = read("index.html").toString();
  for (const [from, to] of Object.entries(changes)) {
    if (!html.includes(from)) throw new Error(`index.html no longer has ${from}`);
    html = html.replace(from, () => to);
  }
  writeFileSync(join(site, "demur.html"), html);
}
