// The command's way out, where HTTP_PROXY, HTTPS_PROXY or ALL_PROXY names one and NO_PROXY does not forbid it.
import { getProxyForUrl } from "proxy-from-env";

/** @type {Map<string, import("undici").ProxyAgent>} by the proxy's address */
const agents = new Map();

/** @param {string} url */
const isOnThisMachine = (url) =>
  /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/**
 * @param {string} url
 * @returns {string} empty for none
 */
export function proxyFor(url) {
  const proxy = getProxyForUrl(url);
  // What is meant for a server on this machine must not leave it.
  return proxy && isOnThisMachine(url) && !(URL.canParse(proxy) && isOnThisMachine(proxy)) ? "" : proxy;
}

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
export async function fetchByProxy(url, options) {
  const uri = proxyFor(url);
  if (!uri) return fetch(url, options);
  // The address is not quoted, since it may hold a password.
  if (!/^https?:\/\//.test(uri) || !URL.canParse(uri))
    throw new Error("the proxy variable is not an http:// or https:// address");
  const undici = await import("undici");
  // Each request has its own time limit. Plain HTTP is forwarded, since many proxies tunnel only to port 443.
  if (!agents.has(uri))
    agents.set(uri, new undici.ProxyAgent({ uri, proxyTunnel: false, headersTimeout: 0, bodyTimeout: 0 }));
  const proxied = /** @type {import("undici").RequestInit} */ ({ ...options, dispatcher: agents.get(uri) });
  const response = await undici.fetch(url, proxied).catch((thrown) => {
    throw new Error(
      `through the proxy at ${new URL(uri).host}: ${(thrown.cause?.cause ?? thrown.cause ?? thrown).message}`,
    );
  });
  return /** @type {Response} */ (/** @type {unknown} */ (response));
}
