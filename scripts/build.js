// Builds the modules to dist/core and dist/page, and the static site to dist/site.
import { build, configure } from "./cmake.js";
import { buildSite } from "./site.js";

build(await configure("wasm", { tests: false }), ["modules"]);
await buildSite();
