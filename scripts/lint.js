// Runs clang-format, clang-tidy, ESLint and tsc. `--fix` formats first; paths limit the C++ checks to those folders.
import { execFile, execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { build, configure } from "./cmake.js";
import { root, run, stop } from "./shell.js";
import { findLinters } from "./toolchain.js";

const fix = process.argv.includes("--fix");
const paths = process.argv.slice(2).filter((argument) => argument !== "--fix");

const tree = await configure("native", { tests: true });
const linters = await findLinters();
const files = execFileSync("git", ["ls-files", "-co", "--exclude-standard", ...paths], {
  cwd: root,
  encoding: "utf8",
})
  .split("\n")
  .filter((file) => /\.[ch]pp$/.test(file) && existsSync(join(root, file)));

if (files.length > 0)
  run(join(linters, "clang-format"), [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...files]);
run(process.execPath, [
  "node_modules/eslint/bin/eslint.js",
  "--max-warnings=0",
  ...(fix ? ["--fix"] : []),
  ".",
]);
run(process.execPath, ["node_modules/typescript/bin/tsc", "--strict"]);

// The linker would take two types of one name for the same, and say nothing. The engine is linked apart.
const types = files
  .filter((file) => /^src\/(?!host\/engine).*\.hpp$/.test(file))
  .flatMap(
    (file) =>
      readFileSync(join(root, file), "utf8").match(/(?<=^(?:struct|class|enum(?: class)?) )\w+(?= [{:])/gm) ??
      [],
  );
const twice = types.filter((name, at) => types.indexOf(name) !== at);
if (twice.length > 0) stop(`two headers define ${twice.join(", ")}. Rename one.`);

// Brings the list of sources up to date, without compiling any.
build(tree, ["build.ninja"]);

// clang-tidy cannot read the compiler's precompiled headers, and parsing the standard library for each file
// would double its time. So its own clang precompiles them again, with the flags of a file that uses each.
const database = join(tree, "tidy");
mkdirSync(database, { recursive: true });
/** @type {{command: string, directory: string}[]} */
const commands = JSON.parse(readFileSync(join(tree, "compile_commands.json"), "utf8"));
const precompiled = new Set();
for (const entry of commands) {
  const [option, stem] = entry.command.match(/ -include-pch "?(.*?)\.pch"?/) ?? [];
  if (!option) continue;
  const header = join(database, `${basename(stem)}.pch`);
  if (!precompiled.has(header)) {
    const [compiler, ...flags] = entry.command.slice(0, entry.command.indexOf(option)).split(" ");
    const command = `"${join(linters, "clang")}" --driver-mode=g++ --no-default-config -ccc-install-dir ${dirname(compiler)} ${flags.join(" ")}`;
    execSync(`${command} -fpch-instantiate-templates -c -x c++-header "${stem}.hpp" -o "${header}"`, {
      cwd: entry.directory,
    });
    precompiled.add(header);
  }
  entry.command = entry.command.replace(option, () => ` -include-pch "${header}"`);
}
writeFileSync(join(database, "compile_commands.json"), JSON.stringify(commands));

const waiting = files.filter((file) => file.endsWith(".cpp"));
let failures = 0;
async function tidyWaitingFiles() {
  for (let file; (file = waiting.pop());) {
    await promisify(execFile)(join(linters, "clang-tidy"), ["-p", database, "--quiet", file], {
      cwd: root,
    }).catch((error) => {
      failures += 1;
      console.error(error.stdout || error.message);
    });
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, tidyWaitingFiles));
if (failures > 0) stop(`clang-tidy found faults in ${failures} files.`);
