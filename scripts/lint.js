// Runs every formatter and linter. `--fix` formats first.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, stop } from "./shell.js";
import { findStrays } from "./strays.js";
import { tidy } from "./tidy.js";
import { findLinters, installNodePackages } from "./toolchain.js";

const fix = process.argv.includes("--fix");

installNodePackages();
const linters = await findLinters();
const files = execFileSync("git", ["ls-files", "-co", "--exclude-standard"], { cwd: root, encoding: "utf8" })
  .split("\n")
  .filter((file) => /\.([ch]pp|[jt]s)$/.test(file) && existsSync(join(root, file)));
const cpp = files.filter((file) => file.endsWith("pp"));
const scripts = files.filter((file) => !file.endsWith("pp"));

/** @type {(path: string, ...args: string[]) => void} */
const runPackage = (path, ...args) => run(process.execPath, [join("node_modules", path), ...args]);

run(join(linters, "clang-format"), [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cpp]);
runPackage("prettier/bin/prettier.cjs", "--log-level=warn", fix ? "--write" : "--check", ...scripts);
runPackage("eslint/bin/eslint.js", "--max-warnings=0", ...(fix ? ["--fix"] : []), ".");
runPackage("typescript/bin/tsc", "--strict");

const sources = files.filter((file) => /^(src\/|web\/.*\.js$)/.test(file));
const strays = findStrays(new Map(sources.map((file) => [file, readFileSync(join(root, file), "utf8")])));
if (strays.length > 0)
  stop(`ask the benchmark instead; see src/benchmarks/benchmark.hpp.\n${strays.join("\n")}`);

await tidy(linters);
