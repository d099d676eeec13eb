// Links as a stranger might make them, by docs/reference.md alone.
import { deflateSync, inflateSync } from "node:zlib";

export const pack = (screen, content) =>
  `#${screen}/1/${deflateSync(typeof content === "string" ? content : JSON.stringify(content)).toString("base64url")}z`;

export const unpack = (url) =>
  inflateSync(Buffer.from(/\/1\/([\w-]+)z/.exec(url)[1], "base64url")).toString();
