// Runs the built `demur` command in a scratch folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const shared = (...parts) => join(root, "..", "shared", ...parts);

/** Test options that skip where a file of ../shared is absent. */
export const needsShared = (...parts) => ({
  skip: !existsSync(shared(...parts)) && `../shared/${parts.join("/")} is absent`,
});

/** A folder that holds `files` (an object is written as JSON), removed after the test `t`. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "demur-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), content.constructor === Object ? JSON.stringify(content) : content);
  }
  return folder;
}

export function startDemur(args, { cwd = root, env = {} } = {}) {
  return spawn(process.execPath, [join(root, "web/node/demur.js"), ...args], {
    cwd,
    env: { ...process.env, XDG_CACHE_HOME: join(cwd === root ? tmpdir() : cwd, ".demur-cache"), ...env },
  });
}

export async function demur(args, options) {
  const child = startDemur(args, options);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { status, stdout, stderr, json: args.includes("--json") && stdout ? JSON.parse(stdout) : undefined };
}
