// zlib's format, by the platform's own streams, for links. See src/host/shared/links.hpp.

/** @type {(bytes: Uint8Array<ArrayBuffer>, through: CompressionStream | DecompressionStream, most: number) => Promise<import("./core.js").Outcome>} */
async function pipe(bytes, through, most) {
  const reader = new Blob([bytes]).stream().pipeThrough(through).getReader();
  const parts = [];
  for (let size = 0, part; !(part = await reader.read()).done; parts.push(part.value)) {
    if ((size += part.value.length) <= most) continue;
    await reader.cancel();
    return { value: { too_large: true } };
  }
  return { bytes: new Uint8Array(await new Blob(parts).arrayBuffer()) };
}

/** @type {Record<string, import("./core.js").Effect>} */
export const compressionEffects = {
  deflate: (_, bytes) => pipe(bytes, new CompressionStream("deflate"), Infinity),
  inflate: ({ most }, bytes) => pipe(bytes, new DecompressionStream("deflate"), most),
};
