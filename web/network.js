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

/**
 * @typedef {object} Request as src/host/shared/network.cpp gives it
 * @property {string} url
 * @property {string} method
 * @property {[string, string][]} headers
 * @property {number} timeout_ms
 * @property {boolean} streams
 * @property {boolean} follow
 * @property {string} group
 */

/** @type {Map<AbortController, string>} the requests under way, each with its group */
const underWay = new Map();

/**
 * Carries out a request within its time, unless it is called off.
 * @param {Request} request
 * @param {(signal: AbortSignal, onData: () => void) => Promise<import("./core.js").Outcome>} send
 * @returns {Promise<import("./core.js").Outcome>}
 */
async function attempt({ timeout_ms, streams, group }, send) {
  const abort = new AbortController();
  const startTimer = () => setTimeout(() => abort.abort("timed_out"), timeout_ms);
  let timer = startTimer();
  let began = false;
  underWay.set(abort, group);
  try {
    return await send(abort.signal, () => {
      began = true;
      if (!streams) return;
      clearTimeout(timer);
      timer = startTimer();
    });
  } catch (thrown) {
    const { aborted, reason } = abort.signal;
    return {
      value: aborted
        ? { network_error: reason, [reason]: true }
        : { network_error: reasonOf(thrown), timed_out: false, broke_off: began },
    };
  } finally {
    clearTimeout(timer);
    underWay.delete(abort);
  }
}

/**
 * @param {Request} request
 * @param {Uint8Array<ArrayBuffer>} body
 * @param {(url: string, options: RequestInit) => Promise<Response>} [send]
 */
export const httpByFetch = (request, body, send = fetch) =>
  attempt(request, async (signal, onData) => {
    const response = await send(request.url, {
      method: request.method,
      headers: request.headers,
      body: body.length > 0 ? body : undefined,
      signal,
      redirect: request.follow ? "follow" : "manual",
      ...ANONYMOUS,
    });
    const chunks = [];
    const reader = response.body?.getReader();
    for (let part; (part = await reader?.read()) && !part.done; onData()) chunks.push(part.value);
    const value = {
      status: response.status,
      type: response.type,
      retry_after: response.headers.get("retry-after"),
      redirected_to: response.redirected ? response.url : undefined,
    };
    return { value, bytes: joined(chunks) };
  });

/** @param {Uint8Array[]} parts */
export function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

/**
 * Shows only whether a server answers. Browsers allow this mode only where redirects are followed.
 * @param {Request} request
 */
const probe = (request) =>
  attempt(request, async (signal) => {
    await fetch(request.url, { mode: "no-cors", cache: "no-store", signal, ...ANONYMOUS });
    return { value: { status: 200 } };
  });

/** @type {Record<string, import("./core.js").Effect>} */
export const networkEffects = {
  http: (request, body) => httpByFetch(request, body),
  http_cancel: ({ group }) => underWay.forEach((its, abort) => its === group && abort.abort("cancelled")),
  probe,
  sleep: ({ ms }) => new Promise((wake) => setTimeout(wake, ms)),
};
