// The dataset cache, unpacking, and files that the user saves.
import { assetUrl } from "./assets.js";

const CACHE = "demur-datasets";

/** @type {(key: string) => URL} */
const addressOf = (key) => new URL(`cache/${encodeURIComponent(key)}`, document.baseURI);

/** @param {BeforeUnloadEvent} event */
const askFirst = (event) => event.preventDefault();

/** @type {(name: string, parts: BlobPart[]) => void} */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** At three times its size, like the command's. @type {(svg: Uint8Array<ArrayBuffer>) => Promise<Blob>} */
async function rasterise(svg) {
  const image = Object.assign(new Image(), {
    src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
  });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @type {Record<string, import("../core.js").Effect>} */
export const storageEffects = {
  // There is no cache on an insecure origin, in some private windows, or on a full disk. A dataset is
  // then downloaded again, which is no reason to fail.
  async cache_get({ key }) {
    try {
      const response = await (await caches.open(CACHE)).match(addressOf(key));
      if (response) return { value: { found: true }, bytes: new Uint8Array(await response.arrayBuffer()) };
    } catch {
      // Not found, then.
    }
    return { value: { found: false } };
  },

  async cache_put({ key }, bytes) {
    try {
      await (await caches.open(CACHE)).put(addressOf(key), new Response(bytes));
    } catch {
      // Not kept, then.
    }
  },

  unpack: async (packing, bytes) => (await import(assetUrl("unpack.js"))).unpack(packing, bytes),

  async save_file({ name, rasterise: asPng }, bytes) {
    download(name, [asPng ? await rasterise(bytes) : bytes]);
    // Chromium drops downloads that come more than ten to a second.
    await new Promise((wake) => setTimeout(wake, 150));
  },

  guard_exit({ on }) {
    if (on) addEventListener("beforeunload", askFirst);
    else removeEventListener("beforeunload", askFirst);
  },
};
