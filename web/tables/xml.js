// A workbook's XML, as a stream of elements.
// @ts-expect-error: it has no types.
import { Parser } from "saxen";

/** @typedef {Record<string, string>} Attributes */

const CHUNK = 1 << 20;
/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The parser's own decoder breaks characters above U+FFFF. @type {(text: string) => string} */
export const withoutEntities = (text) =>
  text.replace(/&(?:#(x?[\da-fA-F]+)|(amp|lt|gt|quot|apos));/g, (_, number, name) =>
    name ? ENTITIES[name] : String.fromCodePoint(Number(`0${number}`)),
  );

/** @type {(name: string) => string} */
const withoutPrefix = (name) => name.slice(name.indexOf(":") + 1);

/**
 * Names come without their namespace's prefix, and attributes with their entities still in them.
 * @param {Uint8Array} bytes
 * @param {(name: string, attributes: () => Attributes) => void} open
 * @param {(name: string, text: string) => void} [close] gets the text since the last tag
 */
export function readXml(bytes, open, close) {
  let text = "";
  const parser = new Parser();
  parser.on("openTag", (/** @type {string} */ name, /** @type {() => Attributes} */ attributes) => {
    text = "";
    open(withoutPrefix(name), attributes);
  });
  parser.on("closeTag", (/** @type {string} */ name) => {
    close?.(withoutPrefix(name), text && withoutEntities(text));
    text = "";
  });
  parser.on("text", (/** @type {string} */ part) => (text += part));
  parser.on("cdata", (/** @type {string} */ part) => (text += part.replaceAll("&", "&amp;")));
  const decoder = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", {
    fatal: true,
  });
  for (let at = 0; at < bytes.length; at += CHUNK) {
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK), { stream: true }));
  }
  parser.end();
}
