// A user's Parquet file as JSON Lines, with each value written as a data frame would show it.
import { parquetMetadata, parquetReadObjects, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { checkLimit, Output } from "./output.js";

/** @typedef {(value: any) => unknown} Show */

/** @type {(value: Uint8Array | number | bigint, scale: number) => string} */
function showDecimal(value, scale) {
  const whole =
    value instanceof Uint8Array
      ? BigInt.asIntN(
          value.length * 8,
          value.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n),
        )
      : BigInt(value);
  const digits = String(whole < 0n ? -whole : whole).padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${whole < 0n ? "-" : ""}${digits.slice(0, point)}${scale > 0 ? "." : ""}${digits.slice(point)}`;
}

/** The fewest digits that give this 32-bit number: 1.1, not 1.100000023841858. @param {number} value */
function showFloat(value) {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

/** @type {(date: Date) => string} */
const showDate = (date) =>
  date
    .toISOString()
    .replace(/(T00:00:00)?(\.000)?Z$/, "")
    .replace("T", " ");

/** @type {(tree: import("hyparquet").SchemaTree) => import("hyparquet").SchemaElement[]} */
const leavesOf = (tree) => (tree.children.length === 0 ? [tree.element] : tree.children.flatMap(leavesOf));

/** How to show a column, or the values in its lists. @type {(column: import("hyparquet").SchemaTree) => Show} */
function showerOf(column) {
  const [leaf, ...others] = leavesOf(column);
  const { type, converted_type: converted, logical_type: logical, scale = 0 } = leaf;
  if (others.length > 0) return (value) => value;
  if (converted === "DECIMAL" && type !== "BYTE_ARRAY") {
    // Unmarked, its digits come whole. The library would make 1.10 the number 1.1.
    leaf.converted_type = leaf.logical_type = undefined;
    return (value) => showDecimal(value, scale);
  }
  if (logical?.type === "TIME") {
    const perMillisecond = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 }[logical.unit];
    return (value) =>
      new Date(Number(value) / perMillisecond)
        .toISOString()
        .slice(11)
        .replace(/(\.000)?Z$/, "");
  }
  return type === "FLOAT" ? showFloat : (value) => value;
}

/** @type {(value: any, show: Show) => unknown} */
function plain(value, show) {
  if (value === undefined || value === null) return null;
  if (value instanceof Date) return showDate(value);
  if (Array.isArray(value)) return value.map((one) => plain(one, show));
  if (Object.getPrototypeOf(value) === Object.prototype) {
    return Object.fromEntries(Object.entries(value).map(([name, one]) => [name, plain(one, show)]));
  }
  const shown = show(value);
  return typeof shown === "bigint" || shown === Infinity || shown === -Infinity ? String(shown) : shown;
}

/** @type {(bytes: Uint8Array<ArrayBuffer>, limits: import("./output.js").Limits) => Promise<Uint8Array>} */
export async function parquetToRows(bytes, limits) {
  const file = bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : bytes.slice().buffer;
  const metadata = parquetMetadata(file);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns.map((column) => column.meta_data));
  const sum = (/** @type {(bigint | undefined)[]} */ counts) =>
    counts.reduce((all, one) => all + Number(one ?? 0), 0);
  checkLimit(limits, "rows", sum(metadata.row_groups.map((group) => group.num_rows)));
  checkLimit(limits, "cells", sum(chunks.map((chunk) => chunk?.num_values)));
  checkLimit(limits, "bytes", sum(chunks.map((chunk) => chunk?.total_uncompressed_size)));

  const columns = parquetSchema(metadata).children.map((tree) => ({
    name: tree.element.name,
    show: showerOf(tree),
  }));
  const output = new Output(limits);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
    if (rows.length !== rowEnd - rowStart) throw new Error(`rows are missing after row ${rowStart}`);
    for (const row of rows) {
      // Written by hand, so that columns keep their order and the core sees a name that is given twice.
      const fields = columns.map(
        ({ name, show }) => `${JSON.stringify(name)}:${JSON.stringify(plain(row[name], show))}`,
      );
      output.add(`{${fields.join(",")}}`);
    }
    rowStart = rowEnd;
  }
  return output.bytes();
}
