// The effects for local models. See src/host/shared/local_models.hpp and src/host/page/local.hpp.
import { localEngineEffects } from "./local-engines.js";
import { downloadFile } from "./model-download.js";
import { deleteFiles, listFiles, putPart, storedBlob } from "./model-store.js";

// The browser hashes only what is whole in memory. The core hashes larger files a piece at a time.
const MOST_HASHED = 32 << 20;

/** @type {Map<string, File[]>} the folders that the user chose, by the core's names for them */
const folders = new Map();
/** @type {File[]} */
let newestFolder = [];
let work = new AbortController();

/** @type {(folder: string, path: string) => Promise<Blob>} */
async function blobOf(folder, path) {
  if (!folder) return storedBlob(path);
  const file = folders.get(folder)?.find(({ name }) => name === path);
  if (!file) throw new Error(`the folder has no ${path}`);
  return file;
}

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
 * @param {File[]} files all in the folder, at any depth
 */
export function offerFolder(send, id, files) {
  if (files.length === 0) return;
  newestFolder = files.filter((file) => file.webkitRelativePath.split("/").length === 2);
  send("folder", { id, name: files[0].webkitRelativePath.split("/")[0] });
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
    name_folder: ({ name }) => void folders.set(name, newestFolder),

    model_files: async ({ folder }) => ({
      value: folder
        ? (folders.get(folder) ?? []).map(({ name, size }) => ({ path: name, size }))
        : await listFiles(),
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
