// Downloaded files, in the Cache API. A file is a series of parts, each stored whole or not at all, so a
// download can stop anywhere and is never whole in memory.

const CACHE = "demur-models";

/** @typedef {{key: Request, offset: number, size: number}} Part */

/** @type {{path: string, blob: Blob} | undefined} for a file read slice by slice; any change begins with a listing, which drops it */
let latest;

function openCache() {
  if (!globalThis.caches) throw new Error("this browser stores models only for https:// pages and localhost");
  return caches.open(CACHE);
}

/** @returns {Promise<Map<string, Part[]>>} each file's parts, in order */
async function allParts() {
  latest = undefined;
  /** @type {Map<string, Part[]>} */
  const files = new Map();
  if (!(await globalThis.caches?.has(CACHE))) return files;
  for (const key of await (await openCache()).keys()) {
    const { path, offset, size } = Object.fromEntries(new URL(key.url).searchParams);
    if (!files.has(path)) files.set(path, []);
    files.get(path)?.push({ key, offset: Number(offset), size: Number(size) });
  }
  for (const parts of files.values()) parts.sort((a, b) => a.offset - b.offset);
  return files;
}

/** @type {(parts?: Part[]) => number} */
const lengthOf = (parts = []) => parts.reduce((length, { size }) => length + size, 0);

export const listFiles = async () =>
  [...(await allParts())].map(([path, parts]) => ({ path, size: lengthOf(parts) }));

/** @type {(path: string) => Promise<number>} */
export const storedSize = async (path) => lengthOf((await allParts()).get(path));

/** @type {(path: string, offset: number, part: Blob) => Promise<void>} */
export async function putPart(path, offset, part) {
  const address = new URL(
    `/demur-model?${new URLSearchParams({ path, offset: `${offset}`, size: `${part.size}` })}`,
    location.href,
  );
  await (await openCache()).put(address, new Response(part));
}

/**
 * The browser leaves the bytes on disk until they are read.
 * @param {string} path
 */
export async function storedBlob(path) {
  if (latest?.path === path) return latest.blob;
  const parts = (await allParts()).get(path) ?? [];
  const cache = await openCache();
  const responses = await Promise.all(parts.map(({ key }) => cache.match(key)));
  if (parts.length === 0 || responses.includes(undefined))
    throw new Error(`${path} is no longer in this browser's storage`);
  const blobs = [];
  for (const response of /** @type {Response[]} */ (responses)) blobs.push(await response.blob());
  latest = { path, blob: new Blob(blobs) };
  return latest.blob;
}

/** @param {string} path a file, or a folder with all in it */
export async function deleteFiles(path) {
  for (const [name, parts] of await allParts()) {
    if (name !== path && !name.startsWith(`${path}/`)) continue;
    // From the end, so that an interruption leaves the file's beginning and no hole.
    for (const { key } of parts.reverse()) await (await openCache()).delete(key);
  }
}
