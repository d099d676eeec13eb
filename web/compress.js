// zlib's format, for links. The platform's own streams take no dictionary. See src/host/shared/links.hpp.
import { deflate, Inflate } from "pako";

/** @param {string | undefined} dictionary */
const optionsFor = (dictionary) => (dictionary ? { dictionary: new TextEncoder().encode(dictionary) } : {});

/** @type {Record<string, import("./core.js").Effect>} */
export const compressionEffects = {
  deflate: ({ dictionary }, bytes) => ({ bytes: deflate(bytes, { level: 9, ...optionsFor(dictionary) }) }),
  inflate({ most, dictionary }, bytes) {
    const stream = new Inflate(optionsFor(dictionary));
    const room = new Uint8Array(most);
    let size = 0;
    stream.onData = (part) => {
      if (size + part.length <= most) room.set(part, size);
      size += part.length;
    };
    stream.push(bytes, true);
    if (size > most) return { value: { too_large: true } };
    if (stream.err) throw new Error(stream.msg);
    return { bytes: room.subarray(0, size) };
  },
};
