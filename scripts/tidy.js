// Runs clang-tidy on each folder's translation unit, unless it has passed before with the same inputs.
import { exec, execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { build, configure } from "./cmake.js";
import { root, stop, toolsDir } from "./shell.js";

/** @typedef {{file: string, command: string, directory: string}} Unit */

const passed = join(toolsDir, "tidy-passed");

/**
 * A hash of the checks, the flags and every file of the project that the unit includes. It is the same in
 * any checkout. The flags name a precompiled header, whose name changes with the compiler.
 * @param {Unit} unit
 */
async function fingerprint({ command, directory }) {
  const { stdout } = await promisify(exec)(command.replace(/ -o \S+ -c /, " -MM "), { cwd: directory });
  const included = (stdout.match(/(?:\\ |[^\s\\])+/g) ?? [])
    .slice(1)
    .map((path) => path.replaceAll("\\ ", " "));
  const texts = [join(root, ".clang-tidy"), ...included].map((path) =>
    readFileSync(resolve(directory, path), "utf8"),
  );
  return createHash("sha256")
    .update([command, ...texts].join("\0").replaceAll(root, ""))
    .digest("hex");
}

/** @param {string} linters the folder of clang-tidy */
export async function tidy(linters) {
  const tree = await configure("lint", { tests: true });
  // Brings the list of sources up to date, without compiling any.
  build(tree, ["build.ninja"]);
  /** @type {Unit[]} */
  const units = JSON.parse(readFileSync(join(tree, "compile_commands.json"), "utf8"));
  const waiting = units.filter(
    ({ file }) => file.startsWith(root) && !file.startsWith(join(tree, "generated")),
  );
  mkdirSync(passed, { recursive: true });

  let failures = 0;
  async function tidyWaitingUnits() {
    for (let unit; (unit = waiting.pop());) {
      try {
        const stamp = join(passed, await fingerprint(unit));
        if (existsSync(stamp)) continue;
        await promisify(execFile)(join(linters, "clang-tidy"), ["-p", tree, "--quiet", unit.file], {
          cwd: root,
        });
        writeFileSync(stamp, "");
      } catch (error) {
        const { stdout, message } = /** @type {Error & {stdout?: string}} */ (error);
        failures += 1;
        console.error(stdout || message);
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, tidyWaitingUnits));
  if (failures > 0) stop(`clang-tidy found faults in ${failures} folders.`);
}
