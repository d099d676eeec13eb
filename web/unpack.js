// Undoes the packing of a recipe's file or a user's table, for both hosts. It is large, so they import it only when a
// file needs it.
import { unzipSync } from "fflate";
import { parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { parseTar } from "nanotar";
// @ts-expect-error: it has no types.
import bzip2 from "seek-bzip";
import { inspectLogToJson } from "./tables/inspect-log.js";
import { BeyondLimit } from "./tables/output.js";
import { parquetToRows } from "./tables/parquet.js";
import { workbookToRows } from "./tables/workbook.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** JSON has no 64-bit integers. One that a double cannot hold becomes its digits. @type {(name: string, value: unknown) => unknown} */
function exactly(_name, value) {
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** @param {Bytes} bytes */
async function parquetToJsonLines(bytes) {
  const file = {
    byteLength: bytes.length,
    slice: (/** @type {number} */ start, /** @type {number=} */ end) => bytes.slice(start, end).buffer,
  };
  const rows = await parquetReadObjects({ file, compressors });
  // The reader gives a null list as undefined, which would drop its column from the row.
  const lines = rows.map((row) => `${JSON.stringify(row, (name, value) => exactly(name, value ?? null))}\n`);
  return new TextEncoder().encode(lines.join(""));
}

/** @type {(name: string) => string} */
const plainName = (name) => name.replace(/^\.\//, "");

/** @type {(member: string, names: string[]) => never} */
function missing(member, names) {
  throw new Error(
    `it has no ${member}; it holds ${names.slice(0, 8).join(", ")}${names.length > 8 ? " and more" : ""}`,
  );
}

/** @type {(bytes: Bytes, member: string) => Uint8Array} */
function fromZip(bytes, member) {
  /** @type {string[]} */
  const names = [];
  const found = unzipSync(bytes, {
    filter: ({ name }) => names.push(name) > 0 && plainName(name) === plainName(member),
  });
  return Object.values(found)[0] ?? missing(member, names);
}

/** @type {(bytes: Bytes, member: string) => Promise<Uint8Array>} */
async function fromTarGzip(bytes, member) {
  const files = parseTar(await gunzip(bytes)).filter(({ type }) => type === "file");
  const found = files.find(({ name }) => plainName(name) === plainName(member));
  return found
    ? (found.data ?? new Uint8Array())
    : missing(
        member,
        files.map(({ name }) => name),
      );
}

/** The platform's own decoder, since it checks the checksum. @param {Bytes} bytes */
async function gunzip(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @type {Record<string, (bytes: Bytes, member: string) => Uint8Array | Promise<Uint8Array>>} */
const FORMATS = {
  parquet: parquetToJsonLines,
  // Parallel compressors write several streams, one after another.
  bzip2: (bytes) => bzip2.decode(bytes, undefined, true),
  gzip: gunzip,
  zip: fromZip,
  "tar.gz": fromTarGzip,
};

/** @type {Record<string, typeof parquetToRows>} */
const TABLES = { "parquet-table": parquetToRows, workbook: workbookToRows, "inspect-log": inspectLogToJson };

/** A table that is too large gives `{beyond}`, the limit in words. @type {import("./core.js").Effect} */
export async function unpack({ format, member, limits }, bytes) {
  try {
    return {
      bytes: await (format in TABLES ? TABLES[format](bytes, limits) : FORMATS[format](bytes, member)),
    };
  } catch (error) {
    if (error instanceof BeyondLimit) return { value: { beyond: error.message } };
    throw error;
  }
}
