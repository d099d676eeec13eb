// What the two sides of bench/local.js share: the warm-up, the clocks, and the form of the result.
import { readdirSync, readFileSync } from "node:fs";

const TICKS_A_SECOND = 100;

/**
 * @typedef {{system: string, user: string, max_tokens: number}} Request
 * @typedef {{text: string, input_tokens: number, output_tokens: number}} Reply
 * @typedef {{request: Request, reply: Reply}} Exchange
 * @typedef {{seconds: number, cpuSeconds: number}} Times
 * @typedef {Times & {exchanges: Exchange[], adapter: string}} Side
 */

/**
 * Compiles the shaders, and leaves the system prompt in every slot's cache, as it would be in a long run.
 * The replies end at different times, so that batches of many sizes are seen.
 * @param {(request: Request) => Promise<unknown>} ask
 * @param {Request} model a request of the run, whose question is not asked
 * @param {number} slots
 */
export async function warmUp(ask, model, slots) {
  const requests = Array.from({ length: slots }, (_, slot) => ({
    ...model,
    user: `Count on from ${slot}.`,
    max_tokens: 2 + slot,
  }));
  await Promise.all(requests.map(ask));
}

/** @returns {number} for this process and its children, with their threads, a software adapter's among them */
function cpuSeconds() {
  const tasks = readdirSync("/proc/self/task");
  const children = tasks.flatMap(
    (task) => readFileSync(`/proc/self/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
  );
  const ticks = ["self", ...children].map((pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ");
    return Number(fields[11]) + Number(fields[12]);
  });
  return ticks.reduce((sum, each) => sum + each) / TICKS_A_SECOND;
}

/** @returns {() => Times} since now */
export function startClocks() {
  const [wall, cpu] = [performance.now(), cpuSeconds()];
  return () => ({ seconds: (performance.now() - wall) / 1e3, cpuSeconds: cpuSeconds() - cpu });
}
