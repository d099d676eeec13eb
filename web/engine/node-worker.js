// The engine's worker under Node. Where it may use the GPU, it relays to a process of its own: Dawn aborts its
// whole process if a thread ends with work in flight or a driver fails, and it prints warnings to the terminal.
import { fork } from "node:child_process";
import process from "node:process";
import { parentPort } from "node:worker_threads";

/** @typedef {{receive: (message: any) => unknown, close: () => void}} Server */

/** @param {unknown} message */
const post = (message) => parentPort?.postMessage(message);

// In a worker, this ends only the worker.
const endThread = () => process.exit();

/** @returns {Promise<Server>} */
const inThisThread = async () => ({
  receive: (await import("./node-host.js")).serveUnderNode(post),
  close: endThread,
});

/** @returns {Promise<Server>} */
async function inOwnProcess() {
  const child = fork(new URL("node-process.js", import.meta.url), {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  /** @param {string} cause */
  const stopped = (cause) => {
    post({ fatal: `The local engine stopped (${cause}). Try again with a smaller model, or on the CPU.` });
    endThread();
  };
  child.on("message", post);
  child.on("error", (error) => stopped(error.message));
  child.on("exit", (code, signal) => stopped(signal ?? `exit code ${code}`));
  return { receive: (message) => child.send(message), close: () => child.kill("SIGKILL") };
}

/** @type {Promise<Server> | undefined} */
let server;

parentPort?.on("message", async (message) => {
  server ??= message.method === "load" && message.args.device !== "cpu" ? inOwnProcess() : inThisThread();
  const { receive, close } = await server;
  if (message.method === "close") close();
  else receive(message);
});
