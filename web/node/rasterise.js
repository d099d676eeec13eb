// SVG to PNG, for the command. It is large, so it loads only when it is needed.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

await initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));
const fontBuffers = ["regular", "strong"].map((face) =>
  readFileSync(new URL(`../../dist/site/inter-${face}.ttf`, import.meta.url)),
);

/** At three times its size, which is about 300 dpi across a page. @param {Uint8Array} svg */
export const rasterise = (svg) =>
  new Resvg(svg, { fitTo: { mode: "zoom", value: 3 }, font: { fontBuffers, defaultFontFamily: "Inter" } })
    .render()
    .asPng();
