// The command's effects on its own process.
import { fstatSync, writeFileSync } from "node:fs";

const BAD_INPUT = 2;

/** @type {NodeJS.ErrnoException | undefined} */
let outputFault;

/** @param {unknown} thrown */
function noteOutputFault(thrown) {
  const error = /** @type {NodeJS.ErrnoException} */ (thrown);
  // A reader such as `head` may close the pipe early.
  if (error.code !== "EPIPE") outputFault ??= error;
}

/**
 * @param {NodeJS.WriteStream} stream
 * @returns {Promise<unknown>} settles once earlier writes have gone out
 */
const drained = (stream) => new Promise((done) => stream.write("", done));

process.stdout.on("error", noteOutputFault);
process.stderr.on("error", () => {});

/** @type {Record<string, import("../core.js").Effect>} */
export const processEffects = {
  write({ stream }, bytes) {
    if (stream === "stderr") return void process.stderr.write(bytes);
    try {
      // Node's stream does not notice when a file takes only part of a write.
      if (fstatSync(1).isFile()) writeFileSync(1, bytes);
      else process.stdout.write(bytes);
    } catch (thrown) {
      noteOutputFault(thrown);
    }
  },
  environment: ({ name }) => ({ value: process.env[name] }),
  await_interrupt: () =>
    new Promise((heard) => {
      const pause = () => {
        process.off("SIGINT", pause); // the next Ctrl-C ends the process as usual
        heard();
      };
      // The other two often come twice: from the sender, and again from a shell or npm.
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, pause);
    }),
};

/** @param {number} status */
export async function exitOnceWritten(status) {
  await drained(process.stdout);
  await new Promise(setImmediate); // a stream reports its fault after the write's callback
  if (outputFault)
    process.stderr.write(
      `demur: the output could not be written (${outputFault.message}). Free some space, or send it elsewhere.\n`,
    );
  await drained(process.stderr);
  process.exit(outputFault ? BAD_INPUT : status);
}
