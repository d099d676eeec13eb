// The command's effects on local models' files. src/host/shared/local_models.hpp describes them.
import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  createReadStream,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bringsFile, rangeHeaders, reasonOf } from "../network.js";
import { cacheRoot } from "./files.js";
import { fetchByProxy } from "./proxy.js";

const store = join(cacheRoot, "models");
// OWNER/NAME/COMMIT, and the subfolders that a GGUF file may lie in.
const STORE_DEPTH = 6;
const PROGRESS_EVERY_MS = 100;

/** @type {(folder: string | undefined, path: string) => string} */
export const modelPath = (folder, path) => resolve(folder || store, path);

/** @type {(path: string) => number} */
const sizeOf = (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/**
 * It follows links, of which a snapshot in the hub's own cache is made.
 * @param {string} folder
 * @param {number} depth how many folders down to look
 * @returns {{path: string, size: number}[]}
 */
function filesIn(folder, depth) {
  let names;
  try {
    names = readdirSync(folder);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) return [];
    throw error;
  }
  return names.flatMap((name) => {
    try {
      const stat = statSync(join(folder, name));
      if (stat.isFile()) return [{ path: name, size: stat.size }];
      if (depth === 0 || !stat.isDirectory()) return [];
      return filesIn(join(folder, name), depth - 1).map(({ path, size }) => ({
        path: `${name}/${path}`,
        size,
      }));
    } catch {
      return []; // a broken link or a closed folder beside a model is no fault of the model
    }
  });
}

/**
 * Writes at offsets and never appends, so two commands that fetch one file at once write the same bytes.
 * @param {Response} response
 * @param {string} file
 * @param {number} origin where the file starts in the server's
 * @param {(done: number, size: number) => void} onProgress
 * @returns {Promise<unknown>} what broke the connection, if anything did
 */
async function storeBody({ body, headers, status }, file, origin, onProgress) {
  let done =
    status === 206 ? Number(/^bytes (\d+)-/.exec(headers.get("content-range") ?? "")?.[1]) - origin : 0;
  if (!(done >= 0 && done <= sizeOf(file))) return new Error("the server sent another part of the file");
  const size = headers.has("content-length") ? done + Number(headers.get("content-length")) : 0;
  const reader = body?.getReader();
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT);
  try {
    for (let shownAt = 0; reader;) {
      const next = await reader.read().catch((thrown) => ({ thrown }));
      if ("thrown" in next) return next.thrown;
      if (next.done) break;
      for (let written = 0; written < next.value.length;) {
        written += writeSync(descriptor, next.value, written, next.value.length - written, done + written);
      }
      done += next.value.length;
      if (Date.now() - shownAt < PROGRESS_EVERY_MS) continue;
      shownAt = Date.now();
      onProgress(done, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

/**
 * @param {(done: number, size: number) => void} onProgress
 * @returns {Record<string, import("../core.js").Effect>}
 */
export const modelFileEffects = (onProgress) => ({
  model_files: ({ folder, depth }) => ({
    value: folder ? filesIn(folder, depth) : filesIn(store, STORE_DEPTH),
  }),

  model_read({ folder, path, offset, size }) {
    const file = modelPath(folder, path);
    const descriptor = openSync(file, "r");
    try {
      const bytes = new Uint8Array(Math.max(0, Math.min(size, sizeOf(file) - offset)));
      return { bytes: bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset)) };
    } finally {
      closeSync(descriptor);
    }
  },

  async model_hash({ folder, path, kind }) {
    const file = modelPath(folder, path);
    const hash = kind === "git" ? createHash("sha1").update(`blob ${sizeOf(file)}\0`) : createHash("sha256");
    for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk);
    return { value: hash.digest("hex") };
  },

  model_write: ({ path }, bytes) => writeFileSync(modelPath("", path), bytes),
  model_delete: ({ path }) => rmSync(modelPath("", path), { recursive: true, force: true }),

  // fetch drops `authorization` when a redirect leaves the origin.
  async model_download({ url, headers, path, part }) {
    const file = modelPath("", path);
    const range = rangeHeaders(sizeOf(file), part);
    const response = await fetchByProxy(url, { headers: [...headers, ...range] }).catch((thrown) => ({
      thrown,
    }));
    if ("thrown" in response) return { value: { status: 0, network_error: reasonOf(response.thrown) } };
    const { status, redirected } = response;
    const broken = bringsFile(status, part)
      ? await storeBody(response, file, part?.[0] ?? 0, onProgress)
      : await response.body?.cancel();
    const value = {
      status: broken ? 0 : status,
      network_error: broken ? reasonOf(broken) : undefined,
      redirected_to: redirected ? response.url : undefined,
      etag: response.headers.get("x-linked-etag") ?? response.headers.get("etag"),
    };
    return { value };
  },
});
