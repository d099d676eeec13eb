// The effects for local models. See src/host/shared/local_models.hpp and src/host/page/local.hpp.
import { localEngineEffects } from "./local-engines.js";
import { downloadFile } from "./model-download.js";
import { deleteFiles, listFiles, putPart, storedBlob } from "./model-store.js";

// The browser hashes only what is whole in memory. The core hashes larger files a piece at a time.
const MOST_HASHED = 32 << 20;

/** @typedef {Map<string, File>} Folder by path */

/** @type {Map<string, Folder>} those that the user chose, by the core's names for them */
const folders = new Map();
/** @type {Folder} */
let newestFolder = new Map();
let work = new AbortController();

/** @type {(folder: string, path: string) => Promise<Blob>} */
async function blobOf(folder, path) {
  if (!folder) return storedBlob(path);
  const file = folders.get(folder)?.get(path);
  if (!file) throw new Error(`the folder has no ${path}`);
  return file;
}

/** @type {(folder: Folder | undefined, depth: number) => {path: string, size: number}[]} */
const filesIn = (folder, depth) =>
  [...(folder ?? [])]
    .filter(([path]) => path.split("/").length <= depth + 1)
    .map(([path, { size }]) => ({ path, size }));

/** @type {(blob: Blob, kind: string) => Promise<string | null>} */
async function hashOf(blob, kind) {
  if (blob.size > MOST_HASHED || !crypto.subtle) return null;
  const bytes = await (kind === "git" ? new Blob([`blob ${blob.size}\0`, blob]) : blob).arrayBuffer();
  const digest = await crypto.subtle.digest(kind === "git" ? "SHA-1" : "SHA-256", bytes);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function describeAdapter() {
  const adapter = await /** @type {any} */ (navigator).gpu?.requestAdapter({
    powerPreference: "high-performance",
  });
  if (!adapter) return null;
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info ?? {};
  const name = description || [vendor, architecture].filter(Boolean).join(" ") || "an unnamed adapter";
  return { name, software: Boolean(isFallbackAdapter) || /swiftshader|llvmpipe|lavapipe/i.test(name) };
}

/**
 * @param {import("../core.js").Core["send"]} send
 * @param {string} id the picker's
 * @param {File[]} files all in a folder, at any depth, or some that were chosen by themselves
 */
export function offerFolder(send, id, files) {
  if (files.length === 0) return;
  const [name] = files[0].webkitRelativePath.split("/");
  newestFolder = new Map(
    files.map((file) => [file.webkitRelativePath.slice(name.length + 1) || file.name, file]),
  );
  send("folder", { id, name, files: filesIn(newestFolder, 0).map(({ path }) => path) });
}

/** @param {import("../core.js").Core["send"]} send */
export function describeDevice(send) {
  let has_caches = false;
  try {
    has_caches = Boolean(globalThis.caches);
  } catch {
    // A sandboxed frame may not even look.
  }
  const memory_gb = /** @type {any} */ (navigator).deviceMemory;
  send("device", { memory_gb, protocol: location.protocol, has_caches });
}

/**
 * @param {import("../core.js").Core["send"]} send
 * @returns {Record<string, import("../core.js").Effect>}
 */
export function localModelEffects(send) {
  /** @type {(done: number, size: number) => void} */
  const onProgress = (done, size) => send("model_progress", { done, size });

  return {
    gpu_adapter: async () => ({ value: await describeAdapter() }),
    name_folder({ name, add }) {
      folders.set(name, new Map([...((add && folders.get(name)) || []), ...newestFolder]));
    },

    model_files: async ({ folder, depth }) => ({
      value: folder ? filesIn(folders.get(folder), depth) : await listFiles(),
    }),
    async model_read({ folder, path, offset, size }) {
      const blob = await blobOf(folder, path);
      // Only hashing reads on from a file's start, and it can take a while.
      if (offset > 0) {
        work.signal.throwIfAborted();
        send("hash_progress", { done: offset, size: blob.size });
      }
      return { bytes: new Uint8Array(await blob.slice(offset, offset + size).arrayBuffer()) };
    },
    model_hash: async ({ folder, path, kind }) => ({ value: await hashOf(await blobOf(folder, path), kind) }),
    async model_write({ path }, bytes) {
      await deleteFiles(path);
      await putPart(path, 0, new Blob([bytes]));
    },
    model_delete: ({ path }) => deleteFiles(path),
    model_download: async (wanted) => ({ value: await downloadFile(wanted, work.signal, onProgress) }),
    model_begin: () => void (work = new AbortController()),
    model_cancel: () => work.abort(),
    ...localEngineEffects(blobOf, () => work.signal, onProgress),
  };
}
