// One file from the hub into the store. See `model_download` in src/host/shared/local_models.hpp.
import { bringsFile, rangeHeaders } from "../network.js";
import { deleteFiles, putPart, storedSize } from "./model-store.js";

const PART_BYTES = 16 << 20;
const STALL_MS = 60_000;

/**
 * @typedef {{url: string, headers: [string, string][], path: string, part?: [number, number]}} Wanted
 * @typedef {(done: number, size: number) => void} OnProgress
 */

/**
 * @param {Response} response a 200, or a 206 from `offset`
 * @param {string} path
 * @param {number} offset
 * @param {OnProgress} onProgress
 * @returns {Promise<string | undefined>} why the body was cut short, if it was
 */
async function storeBody(response, path, offset, onProgress) {
  const length = Number(response.headers.get("content-length"));
  const size = length > 0 ? offset + length : 0;
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body).getReader();
  const chunks = [];
  for (let done = offset; ;) {
    const { value, fault } = await reader.read().then(
      ({ value }) => ({ value, fault: undefined }),
      (thrown) => ({ value: undefined, fault: String(thrown.message) }),
    );
    if (value) chunks.push(value);
    done += value?.length ?? 0;
    if (done - offset >= PART_BYTES || (!value && done > offset)) {
      await putPart(path, offset, new Blob(chunks.splice(0)));
      offset = done;
    }
    if (!value) return fault;
    onProgress(done, size);
  }
}

/** @type {(wanted: Wanted, cancelled: AbortSignal, onProgress: OnProgress) => Promise<object>} */
async function transfer({ url, headers, path, part }, cancelled, onProgress) {
  const held = await storedSize(path);
  const abort = new AbortController();
  const giveUp = () => abort.abort(new Error(cancelled.aborted ? "cancelled" : "nothing came for a minute"));
  cancelled.addEventListener("abort", giveUp, { signal: abort.signal });
  if (cancelled.aborted) giveUp();
  let timer = setTimeout(giveUp, STALL_MS);
  try {
    const response = await fetch(url, {
      headers: [...headers, ...rangeHeaders(held, part)],
      signal: abort.signal,
      cache: "no-store",
      credentials: "omit",
      referrerPolicy: "no-referrer",
    }).catch((thrown) => String(thrown.message));
    if (typeof response === "string") return { status: 0, network_error: response };
    const { status } = response;
    const about = {
      redirected_to: response.redirected ? response.url : undefined,
      etag: response.headers.get("x-linked-etag") ?? response.headers.get("etag"),
    };
    if (!bringsFile(status, part)) return { status, ...about };
    if (status === 200) await deleteFiles(path);
    const fault = await storeBody(response, path, status === 200 ? 0 : held, (done, size) => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, STALL_MS);
      onProgress(done, size);
    });
    return { status: fault ? 0 : status, network_error: fault, ...about };
  } finally {
    clearTimeout(timer);
    abort.abort();
  }
}

/**
 * Tabs that want the same file take turns.
 * @type {typeof transfer}
 */
export async function downloadFile(wanted, cancelled, onProgress) {
  const work = () => transfer(wanted, cancelled, onProgress);
  return navigator.locks
    ? navigator.locks.request(`demur-model-${wanted.path}`, { signal: cancelled }, work)
    : work();
}
