// The command's effects on the one run file that it writes.
import { appendFileSync, closeSync, constants, fstatSync, ftruncateSync, mkdirSync, openSync } from "node:fs";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { readPart } from "./files.js";

const { O_APPEND, O_CREAT, O_NONBLOCK, O_RDWR } = constants;
const O_EXLOCK = 0x20;

export function createRunFile() {
  let file = -1;
  let size = 0;
  /** @type {unknown} */
  let failure;
  /** @type {import("node:net").Server | undefined} */
  let lock;

  /**
   * Node has no file locks. These stand in, since the system frees them however the process ends:
   * an abstract socket on Linux, a named pipe on Windows, and a flag of open() on macOS.
   * @param {string} path
   * @param {number} flags
   * @returns {Promise<boolean>} false if another process holds the lock
   */
  async function openLocked(path, flags) {
    if (process.platform !== "linux" && process.platform !== "win32") {
      try {
        file = openSync(path, flags | O_NONBLOCK | O_EXLOCK);
        return true;
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code === "EAGAIN") return false;
        throw error;
      }
    }
    file = openSync(path, flags);
    const { dev, ino } = fstatSync(file, { bigint: true });
    const name = `${process.platform === "linux" ? "\0" : "\\\\.\\pipe\\"}demur-run-${dev}-${ino}`;
    return new Promise((settle) => {
      lock = createServer((socket) => socket.destroy())
        .on("error", (/** @type {NodeJS.ErrnoException} */ error) => settle(error.code !== "EADDRINUSE"))
        .listen(name, () => settle(true))
        .unref();
    });
  }

  // The lock does not reach another container or machine; this notices a writer there.
  function checkUnchanged() {
    if (fstatSync(file).size !== size) throw new Error("another program has changed it");
  }

  /** @type {Record<string, import("../core.js").Effect>} */
  const effects = {
    async open_log({ path, create }) {
      if (create) mkdirSync(dirname(path), { recursive: true });
      if (!(await openLocked(path, O_RDWR | O_APPEND | (create ? O_CREAT : 0))))
        return { value: { busy: true } };
      if (!fstatSync(file).isFile()) throw new Error("it is not a plain file");
    },
    read_log({ from }) {
      const bytes = readPart(file, from);
      size = from + bytes.length;
      return { value: size, bytes };
    },

    cut_log({ size: whole }) {
      checkUnchanged();
      if (whole < size) ftruncateSync(file, (size = whole));
    },

    // Synchronous, so that a reply is in the file before the next request leaves.
    // All or nothing, and nothing after a failure: the file never has a gap.
    append_log(_, bytes) {
      if (failure) throw failure;
      try {
        checkUnchanged();
      } catch (error) {
        throw (failure = error);
      }
      try {
        appendFileSync(file, bytes);
        size += bytes.length;
      } catch (error) {
        failure = error;
        ftruncateSync(file, size);
        throw error;
      }
    },
  };

  function close() {
    lock?.close();
    if (file >= 0) closeSync(file);
  }

  return { effects, close };
}
