// Runs the built `demur` command in a scratch folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const shared = (...parts) => join(root, "..", "shared", ...parts);

/**
 * Options for a test that cannot run without something. Where that is absent the test skips, and in CI it fails.
 * It does not run in either case, since the product would download what it cannot find.
 */
export function needs(isPresent, message) {
  if (isPresent) return {};
  return process.env.CI === "true" ? { signal: AbortSignal.abort(new Error(message)) } : { skip: message };
}

export const needsShared = (...parts) =>
  needs(existsSync(shared(...parts)), `../shared/${parts.join("/")} is absent`);

/** Waits for something that sends no event. */
export async function until(condition) {
  for (const deadline = Date.now() + 120_000; !(await condition()); await sleep(25))
    assert.ok(Date.now() < deadline, `never: ${condition}`);
}

/** A folder that holds `files` (an object is written as JSON), removed after the test `t`. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "demur-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), content.constructor === Object ? JSON.stringify(content) : content);
  }
  return folder;
}

// Test files run side by side, so each has a cache of its own for commands that have no scratch folder.
const ownCache = join(tmpdir(), `demur-cache-${process.pid}`);
process.on("exit", () => rmSync(ownCache, { recursive: true, force: true }));

export function startDemur(args, { cwd = root, env = {}, checkout = root } = {}) {
  return spawn(process.execPath, [join(checkout, "web/node/demur.js"), ...args], {
    cwd,
    env: { ...process.env, XDG_CACHE_HOME: cwd === root ? ownCache : join(cwd, ".demur-cache"), ...env },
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
