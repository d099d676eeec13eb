// Runs in IndexedDB, as chunks of the run file. docs/reference.md describes the format.
import { joined } from "../network.js";
import { lockNewRun, lockRun, unlockRun } from "./locks.js";
import { download } from "./storage.js";

const DATABASE = "demur";
const VERSION = 1;
const CHUNKS_AT_ONCE = 256;

/** @typedef {{id: string, chunks: number, updated_ms: number, summary: unknown}} StoredRun */

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("runs", { keyPath: "id" });
    request.result.createObjectStore("chunks");
  };
  const database = await resultOf(request);
  // So that a newer page can upgrade the database, and a dropped connection is made again.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * Settles once the transaction has committed. If `work` throws, nothing is written.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(runs: IDBObjectStore, chunks: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  connection ??= connect();
  const database = await connection.catch((error) => {
    connection = undefined;
    throw error;
  });
  const transaction = database.transaction(["runs", "chunks"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was called off"));
  });
  const worked = work(transaction.objectStore("runs"), transaction.objectStore("chunks"));
  const [result] = await Promise.all([worked, ended]).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return result;
}

/** @type {(id: string, from?: number, to?: number) => IDBKeyRange} */
const chunksOf = (id, from = 0, to = Infinity) => IDBKeyRange.bound([id, from], [id, to], false, true);

/** A few at a time, since a whole run may not fit in memory. @type {(id: string, from: number, to: number) => Promise<Uint8Array<ArrayBuffer>[]>} */
async function readChunks(id, from, to) {
  const end = Math.min(to, from + CHUNKS_AT_ONCE);
  if (from >= end) return [];
  const parts = await transact("readonly", (_, chunks) => resultOf(chunks.getAll(chunksOf(id, from, end))));
  if (parts.length !== end - from) throw new Error("part of it is no longer in this browser's storage");
  return parts;
}

/** @type {Record<string, import("../core.js").Effect>} */
export const runStoreEffects = {
  async runs_list() {
    /** @type {StoredRun[]} */
    const rows = await transact("readonly", (runs) => resultOf(runs.getAll()));
    const local = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
    return { value: rows.map((row) => ({ ...row, date: local.format(row.updated_ms) })) };
  },

  async run_create() {
    const id = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
      byte.toString(16).padStart(2, "0"),
    ).join("");
    await lockNewRun(id);
    return { value: id };
  },

  run_lock: async ({ id }) => ({ value: await lockRun(id) }),
  run_unlock: ({ id }) => unlockRun(id),

  async run_read({ id, from }) {
    /** @type {StoredRun | undefined} */
    const row = await transact("readonly", (runs) => resultOf(runs.get(id)));
    if (!row) throw new Error("it has been deleted");
    const parts = await readChunks(id, from, row.chunks);
    return { value: from + parts.length, bytes: joined(parts) };
  },

  // Appends only if the run still ends where this tab left it, so two writers can never interleave.
  run_append: ({ id, at, summary }, bytes) =>
    transact("readwrite", async (runs, chunks) => {
      if (((await resultOf(runs.get(id)))?.chunks ?? 0) !== at) return { value: "changed" };
      if (bytes.length > 0) chunks.add(bytes, [id, at]);
      runs.put({ id, chunks: bytes.length > 0 ? at + 1 : at, updated_ms: Date.now(), summary });
      return { value: "stored" };
    }).catch((error) => {
      if (error?.name === "QuotaExceededError") return { value: "full" };
      throw error;
    }),

  run_delete: ({ id }) =>
    transact("readwrite", async (runs, chunks) => {
      runs.delete(id);
      chunks.delete(chunksOf(id));
    }),

  // The file is the first `count` chunks, then `rest`.
  async run_save({ id, count, name }, rest) {
    const blobs = [];
    for (let from = 0; from < count; from += CHUNKS_AT_ONCE)
      blobs.push(new Blob([joined(await readChunks(id, from, count))]));
    download(name, [...blobs, rest]);
  },

  // Asks the browser not to evict this site's data. It may say no, which changes nothing here.
  persist: () => void navigator.storage?.persist?.().catch(() => {}),
};
