// Records each experiment of this folder whose run file is missing: `node gallery/record.js`, after a build.
// `demur batch` writes the requests and grades the replies, and generate.py answers them.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { transformersPython } from "../scripts/gguf.js";
import { root, run, stop } from "../scripts/shell.js";

const UNFINISHED = 3;
const gallery = join(root, "gallery");
const work = join(root, "build", "gallery");

/**
 * @param {string[]} words
 * @returns {string[]} the files of the next round; none once the run is whole
 */
function batch(...words) {
  const command = [join(root, "web", "node", "demur.js"), "batch", ...words, "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  if (status !== 0 && status !== UNFINISHED) stop(stderr);
  return JSON.parse(stdout).files.map((/** @type {{path: string}} */ file) => file.path);
}

const python = await transformersPython();
mkdirSync(work, { recursive: true });
for (const experiment of readdirSync(gallery).filter((name) => name.endsWith(".experiment"))) {
  const name = `${basename(experiment, ".experiment")}.run`;
  if (existsSync(join(gallery, name))) continue;
  const unfinished = join(work, name);
  // After a stop, the same rounds are written again, and generate.py keeps the replies that it has.
  rmSync(unfinished, { force: true });
  let files = batch(join(gallery, experiment), "--out", unfinished);
  while (files.length > 0) {
    for (const file of files) run(python, [join(gallery, "generate.py"), file, `${file}.results`]);
    files = batch(unfinished, ...files.map((file) => `${file}.results`));
  }
  copyFileSync(unfinished, join(gallery, name));
}
