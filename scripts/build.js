// Builds the core to dist/core, and the static site to dist/site.
import { build, configure } from "./cmake.js";
import { buildSite } from "./site.js";

build(await configure("wasm", { tests: false }), ["demur_module", "engine_module"]);
await buildSite();
