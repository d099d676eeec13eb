// Running programs, for the build scripts.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Compilers and libraries live outside the checkout, so that every clone shares one copy. */
export const toolsDir =
  process.env.DEMUR_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "demur", "tools");

/**
 * Ends the script with one line that says what is wrong.
 * @param {string} line
 * @returns {never}
 */
export function stop(line) {
  console.error(`demur: ${line}`);
  process.exit(1);
}

/**
 * @param {string[]} names programs, best first
 * @returns {string | undefined} the first of them on PATH
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Runs a program to its end, and stops the script if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit" });
  if (error) stop(`could not start ${program}: ${error.message}`);
  if (status !== 0) stop(`${program} failed; its message is above.`);
}

/** The headless build comes first, as it starts in half the time. */
export const findChromium = () =>
  which("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
