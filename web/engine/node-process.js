// The engine in a process of its own, which node-worker.js starts.
import process from "node:process";
import { serveUnderNode } from "./node-host.js";

/** @param {object} message */
const post = (message) => void (process.connected && process.send?.(message));

process.on("message", serveUnderNode(post));
process.on("uncaughtException", (error) =>
  post({ fatal: `The local engine stopped (${error.message}). Try again, or use the CPU.` }),
);
// These reach this process too, but what to do about them is the command's choice.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
// An ordinary exit would abort if the GPU is at work.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
