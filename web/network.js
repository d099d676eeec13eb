// The effects that both hosts carry out alike: HTTP and timers.

/** @type {RequestInit} */
const ANONYMOUS = { credentials: "omit", referrerPolicy: "no-referrer" };

/** @type {(thrown: unknown) => string} why a fetch failed, in the platform's words */
export function reasonOf(thrown) {
  const { cause, message } = /** @type {Error & {cause?: Error & {code?: string}}} */ (thrown);
  return cause?.message || cause?.code || message;
}

/**
 * @param {number} held the bytes that are stored already
 * @param {[number, number]} [part] of the server's file, where not all of it is wanted
 * @returns {[string, string][]} the header that asks for the rest, if one is needed
 */
export function rangeHeaders(held, part) {
  if (part) return [["range", `bytes=${part[0] + held}-${part[1] - 1}`]];
  return held > 0 ? [["range", `bytes=${held}-`]] : [];
}

/** @type {(status: number, part?: [number, number]) => boolean} whether the body is what was asked for */
export const bringsFile = (status, part) => status === 206 || (status === 200 && !part);

/** @type {(thrown: unknown, signal: AbortSignal) => import("./core.js").Outcome} */
const failure = (thrown, signal) => ({
  value: { network_error: reasonOf(thrown), timed_out: signal.aborted },
});

/**
 * @param {{url: string, method: string, headers: [string, string][], timeout_ms: number, follow: boolean}} request
 * @param {Uint8Array<ArrayBuffer>} body
 * @returns {Promise<import("./core.js").Outcome>}
 */
async function http({ url, method, headers, timeout_ms, follow }, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout_ms);
  try {
    const response = await fetch(url, {
      method,
      headers,
      body: body.length > 0 ? body : undefined,
      signal: abort.signal,
      redirect: follow ? "follow" : "manual",
      ...ANONYMOUS,
    });
    const value = {
      status: response.status,
      type: response.type,
      retry_after: response.headers.get("retry-after"),
      redirected_to: response.redirected ? response.url : undefined,
    };
    return { value, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (thrown) {
    return failure(thrown, abort.signal);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Shows only whether a server answers. Browsers allow this mode only where redirects are followed.
 * @param {{url: string, timeout_ms: number}} request
 * @returns {Promise<import("./core.js").Outcome>}
 */
async function probe({ url, timeout_ms }) {
  const signal = AbortSignal.timeout(timeout_ms);
  try {
    await fetch(url, { mode: "no-cors", cache: "no-store", signal, ...ANONYMOUS });
    return { value: { status: 200 } };
  } catch (thrown) {
    return failure(thrown, signal);
  }
}

/** @type {Record<string, import("./core.js").Effect>} */
export const networkEffects = {
  http,
  probe,
  sleep: ({ ms }) => new Promise((wake) => setTimeout(wake, ms)),
};
