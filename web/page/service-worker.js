// Keeps one whole version of the site, and answers for its files alone. A new version waits until no tab runs the old one.

export {};

const worker = /** @type {any} */ (globalThis);

/** From scripts/site.js. @type {{version: string, files: Record<string, string>, onDemand: string[]}} each file with its hash, and those that are kept only once used */
// @ts-expect-error: it is put in here.
const SITE = globalThis.SITE;

// Other copies of the site may share the origin.
const FAMILY = `demur-site ${worker.registration.scope} `;
const CACHE = FAMILY + SITE.version;

// The hashes keep out a mix of two versions, as a host serves in the middle of publishing.
const requestFor = (/** @type {string} */ name) =>
  new Request(name === "index.html" ? "./" : name, { cache: "no-cache", integrity: SITE.files[name] });

async function install() {
  const names = [];
  // What an earlier version has used must work offline in this one.
  for (const name of Object.keys(SITE.files))
    if (!SITE.onDemand.includes(name) || (await caches.match(name, { ignoreVary: true }))) names.push(name);
  await (await caches.open(CACHE)).addAll(names.map(requestFor));
}

/** @param {string} name */
async function fetchAndKeep(name) {
  const response = await fetch(requestFor(name));
  // With no room to keep it, it still serves this once.
  await (await caches.open(CACHE)).put(name, response.clone()).catch(() => {});
  return response;
}

/**
 * The browser asks for the icon when it likes, and that must not wake this worker as it hands over to the next.
 * @param {{addRoutes?: (rule: object) => Promise<void>}} event
 */
async function routeIconToCache(event) {
  const urlPattern = new URL("icon.svg", worker.registration.scope).href;
  await event.addRoutes?.({ condition: { urlPattern }, source: { cacheName: CACHE } });
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * Pages of every release take any message on the port for a refusal, and a change of controller for consent.
 * @param {MessagePort} port
 * @param {number} deadline when the page stops waiting and starts as it is. The first release's pages give none.
 */
async function startIfAlone(port, deadline = Infinity) {
  /** @type {{url: string}[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => url.startsWith(worker.registration.scope));
  if (tabs.length > 1 || Date.now() > deadline) port.postMessage("no");
  else await worker.skipWaiting();
}

/** @param {{request: Request, respondWith: (response: Promise<Response>) => void}} event */
function answer(event) {
  const { scope } = worker.registration;
  const [url] = event.request.url.split(/[?#]/);
  const name = url.slice(scope.length) || "index.html";
  if (event.request.method !== "GET" || !url.startsWith(scope) || !Object.hasOwn(SITE.files, name)) return;
  event.respondWith(
    caches
      .match(name === "index.html" ? "./" : name, { cacheName: CACHE, ignoreVary: true })
      .then((kept) => kept ?? (SITE.onDemand.includes(name) ? fetchAndKeep(name) : fetch(event.request))),
  );
}

worker.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(install());
  // Without the route, the icon is answered like any other file.
  event.waitUntil(routeIconToCache(event).catch(() => {}));
});
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(startIfAlone(event.ports[0], event.data.start_if_alone_by)),
);
worker.addEventListener("fetch", answer);
