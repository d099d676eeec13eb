// The command's `http` effect. It keeps the contract of the one in ../network.js, on node:http,
// which takes much less CPU time than Node's fetch.
import { createRequire } from "node:module";
import { httpByFetch } from "../network.js";
import { fetchByProxy, proxyFor } from "./proxy.js";

// Modules load on first use, so that a verb which sends nothing starts sooner.
const require = createRequire(import.meta.url);

// Less than the 5 s after which many servers close an idle connection.
const IDLE_MS = 4000;
const DEFAULT_HEADERS = { accept: "*/*", "accept-encoding": "gzip, deflate, br", "user-agent": "node" };

/** @type {Record<string, import("node:http").Agent>} */
const agents = {};

/**
 * @param {URL} url
 * @param {import("node:http").RequestOptions} options
 */
function open(url, options) {
  /** @type {typeof import("node:http")} */
  const client = require(url.protocol === "https:" ? "node:https" : "node:http");
  agents[url.protocol] ??= new client.Agent({ keepAlive: true, timeout: IDLE_MS, maxFreeSockets: Infinity });
  return client.request(url, { ...options, agent: agents[url.protocol] });
}

/**
 * @param {Buffer} bytes
 * @param {string | undefined} codings a Content-Encoding header, in the order they were applied
 * @returns {Buffer}
 */
function decode(bytes, codings) {
  if (!codings || bytes.length === 0) return bytes;
  /** @type {typeof import("node:zlib")} */
  const zlib = require("node:zlib");
  for (const coding of codings
    .toLowerCase()
    .split(/\s*,\s*/)
    .reverse()) {
    if (coding === "gzip" || coding === "x-gzip") bytes = zlib.gunzipSync(bytes);
    else if (coding === "br") bytes = zlib.brotliDecompressSync(bytes);
    // Some servers leave out the zlib wrapper, whose first byte ends in 8.
    else if (coding === "deflate")
      bytes = (bytes[0] & 15) === 8 ? zlib.inflateSync(bytes) : zlib.inflateRawSync(bytes);
  }
  return bytes;
}

/**
 * @param {import("../network.js").Request} request
 * @param {Uint8Array<ArrayBuffer>} body
 * @returns {ReturnType<import("../core.js").Effect>}
 */
export function http(request, body) {
  // Redirects and proxies are left to fetch and its rules.
  if (request.follow || proxyFor(request.url)) return httpByFetch(request, body, fetchByProxy);
  return new Promise((resolve) => {
    /** @type {import("node:http").ClientRequest | undefined} */
    let outgoing;
    let began = false;
    const timer = setTimeout(() => fail(new Error("no complete reply in time"), true), request.timeout_ms);

    /** @type {(thrown: unknown, timedOut?: boolean) => void} */
    function fail(thrown, timedOut = false) {
      const { message, code } = /** @type {NodeJS.ErrnoException} */ (thrown);
      clearTimeout(timer);
      resolve({ value: { network_error: message || code, timed_out: timedOut, broke_off: began } });
      outgoing?.destroy();
    }

    /** @param {import("node:http").IncomingMessage} response */
    function receive(response) {
      /** @type {Buffer[]} */
      const chunks = [];
      response.on("data", (chunk) => {
        began = true;
        chunks.push(chunk);
        if (request.streams) timer.refresh();
      });
      response.on("error", () => fail(new Error("the connection closed in mid-reply")));
      response.on("end", () => {
        clearTimeout(timer);
        try {
          const bytes = decode(Buffer.concat(chunks), response.headers["content-encoding"]);
          resolve({
            value: { status: response.statusCode, retry_after: response.headers["retry-after"] },
            bytes,
          });
        } catch (thrown) {
          fail(thrown);
        }
      });
    }

    try {
      const headers = { ...DEFAULT_HEADERS, ...Object.fromEntries(request.headers) };
      outgoing = open(new URL(request.url), { method: request.method, headers });
      outgoing
        .on("error", fail)
        .on("response", receive)
        .end(body.length > 0 ? body : undefined);
    } catch (thrown) {
      fail(thrown);
    }
  });
}
