// `node bench/throughput.js` times `demur run` beside a bare fetch loop, promptfoo and Inspect. It needs Linux.
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root, stop, which } from "../scripts/shell.js";
import {
  buildOptimised,
  CONCURRENCY,
  demur,
  describeMachine,
  measure,
  startServer,
  summarise,
} from "./measure.js";
import { installPeers, peerTools, PEER_VERSIONS } from "./peers.js";

const REQUESTS = 2000;
const LATENCY_MS = 100;
const ROUNDS = 3;
const TARGET_TIME_RATIO = 1.05;
const TARGET_CPU_RATIO = 10;

/** @typedef {import("./measure.js").Tool} Tool */
/** @typedef {import("./peers.js").Peers} Peers */

/** @type {Tool} */
const bareLoop = ({ baseUrl, count }) => ({
  command: [process.execPath, join(root, "bench", "bare-loop.js"), baseUrl, `${count}`, `${CONCURRENCY}`],
});

/**
 * promptfoo sends a telemetry event even when told not to, so the tools run where there is only loopback.
 * @param {Peers} peers
 */
function rerunWithoutNetwork(peers) {
  if (!which("unshare") || !which("ip")) stop("this benchmark needs Linux, with unshare and ip on PATH.");
  const flags = process.getuid?.() === 0 ? ["-n"] : ["-n", "-r"];
  const self = [process.execPath, fileURLToPath(import.meta.url), "--isolated", JSON.stringify(peers)];
  const { status } = spawnSync(
    "unshare",
    [...flags, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...self],
    {
      stdio: "inherit",
    },
  );
  process.exitCode = status ?? 1;
}

/** @param {Peers} peers */
async function compare(peers) {
  if (Object.keys(networkInterfaces()).join() !== "lo")
    stop("the peers run only where loopback is the whole network.");
  const server = await startServer({ latencyMs: LATENCY_MS, refuseEvery: 0 });
  /** @param {Tool} tool */
  async function timed(tool) {
    const result = await measure(tool, server.address, REQUESTS);
    if (result.requests !== REQUESTS)
      stop(`the server saw ${result.requests} requests from ${tool.name}, not ${REQUESTS}.`);
    if (result.mostInFlight > CONCURRENCY)
      stop(`${tool.name} had ${result.mostInFlight} requests in flight.`);
    return result;
  }

  const { promptfoo, inspect } = peerTools(peers);
  // No tool is charged for what only a first start does, such as making a database.
  for (const tool of [bareLoop, demur, promptfoo, inspect]) await measure(tool, server.address, 3);
  /** @type {import("./measure.js").Measurement[][]} */
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await timed(bareLoop), await timed(demur)]);
  const [bare, ours] = [0, 1].map((side) => summarise(rounds.map((pair) => pair[side])));
  const theirs = { promptfoo: await timed(promptfoo), Inspect: await timed(inspect) };
  server.close();

  console.log(`${describeMachine()}, ${PEER_VERSIONS}`);
  for (const [name, result] of Object.entries({ "Bare loop": bare, Demur: ours, ...theirs })) {
    const cells = [
      `${result.seconds.toFixed(2)} s`,
      `${((result.cpuSeconds / REQUESTS) * 1e3).toFixed(2)} ms CPU a request`,
      `${result.megabytes.toFixed(0)} MB`,
      `${result.requests} requests, up to ${result.mostInFlight} at once`,
    ];
    console.log(`${name.padEnd(10)} ${cells.join("  ")}`);
  }
  const timeRatio = ours.seconds / bare.seconds;
  const cpuRatio = Math.min(theirs.promptfoo.cpuSeconds, theirs.Inspect.cpuSeconds) / ours.cpuSeconds;
  console.log(
    `Demur takes ${timeRatio.toFixed(3)} times the bare loop's time, and ${cpuRatio.toFixed(1)} times less CPU than the leaner peer.`,
  );
  if (timeRatio > TARGET_TIME_RATIO)
    stop(`the run takes more than ${TARGET_TIME_RATIO} times the bare loop's time.`);
  if (cpuRatio < TARGET_CPU_RATIO) stop(`a peer uses less than ${TARGET_CPU_RATIO} times Demur's CPU time.`);
}

if (process.argv[2] === "--isolated") {
  await compare(JSON.parse(process.argv[3]));
} else {
  buildOptimised();
  rerunWithoutNetwork(await installPeers());
}
