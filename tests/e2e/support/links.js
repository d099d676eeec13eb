// Links as a stranger might make them, by docs/reference.md alone.
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

const dictionary = readFileSync(new URL("../../../schemas/link-2-dictionary.txt", import.meta.url));

export const pack = (screen, content) =>
  `#${screen}/1/${deflateSync(typeof content === "string" ? content : JSON.stringify(content)).toString("base64url")}z`;

export const unpack = (url) =>
  inflateSync(Buffer.from(/\/[12]\/([\w-]+)z/.exec(url)[1], "base64url"), { dictionary }).toString();
