// An XLSX workbook as the text that its cells show, for src/data/tables/sheets.hpp.
//
// The first line lists the sheets: {name, hidden, size, merges, hidden_rows, hidden_columns, local_dates}. Then come
// `size` bytes for each, a line for each row: [number, cell, ...]. A cell is text, null, ["#N/A"] for an error, or []
// for a formula with no saved value. A merge is [top, left, bottom, right]. Rows count from 1 and columns from 0.
import { unzipSync } from "fflate";
import { GENERAL, readCellFormats, showIsoDate, showNumber, showText } from "./cell-formats.js";
import { checkLimit, Output } from "./output.js";
import { readXml, withoutEntities } from "./xml.js";

/**
 * @typedef {object} Book what its sheets share
 * @property {string[]} strings
 * @property {import("./cell-formats.js").CellFormat[]} formats
 * @property {boolean} from1904
 * @property {boolean} uncalculated its writer asks a spreadsheet to work out the formulas on opening it
 * @property {Output} output
 *
 * @typedef {{type: string, style: number, value: string | undefined, hasFormula: boolean}} StoredCell
 * @typedef {(path: string) => Uint8Array} Parts
 */

const LAST_COLUMN = 16_383;

/** @type {(flag: string | undefined) => boolean} */
const isSet = (flag) => flag === "1" || flag === "true";

/** "AB7" gives [7, 27]. @type {(reference: string) => [number, number]} */
function placeOf(reference) {
  const [, letters, row] = /^\$?([A-Z]{1,3})\$?(\d{1,9})$/.exec(reference.toUpperCase()) ?? [];
  if (!letters) throw new Error(`"${reference}" is not a cell`);
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
  return [Number(row), column - 1];
}

/** _x000D_ is how a workbook writes a character that XML cannot hold. @type {(text: string) => string} */
const plainText = (text) =>
  text
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r+\n?/g, "\n")
    .replace(/[\p{Surrogate}\0]/gu, "\uFFFD");

/** Sizes are checked before anything is unpacked, and fflate unpacks no more than a part declares.
 * @type {(bytes: Uint8Array, limits: import("./output.js").Limits) => Parts} */
function openParts(bytes, limits) {
  let total = 0;
  const filter = (/** @type {import("fflate").UnzipFileInfo} */ { name, originalSize }) => {
    if (!/\.(xml|rels)$/i.test(name)) return false;
    checkLimit(limits, "bytes", (total += originalSize));
    return true;
  };
  unzipSync(bytes, { filter: (file) => filter(file) && false });
  total = 0;
  const files = Object.entries(unzipSync(bytes, { filter }));
  const parts = new Map(files.map(([name, part]) => [name.replaceAll("\\", "/").toLowerCase(), part]));
  return (path) => {
    const part = parts.get(path.toLowerCase());
    if (!part) throw new Error(`it has no ${path}`);
    return part;
  };
}

/** The parts that the one at `path` refers to. @type {(parts: Parts, path: string) => Record<string, string>[]} */
function relationsOf(parts, path) {
  /** @type {Record<string, string>[]} */
  const relations = [];
  readXml(parts(path.replace(/[^/]*$/, "_rels/$&.rels")), (name, attributes) => {
    if (name !== "Relationship") return;
    const { Id: id, Type = "", Target = "", TargetMode } = attributes();
    if (TargetMode === "External") return;
    const target = new URL(withoutEntities(Target), `part:///${path}`).pathname.slice(1);
    relations.push({ id, type: Type.slice(Type.lastIndexOf("/") + 1), path: decodeURIComponent(target) });
  });
  return relations;
}

/** Joins the runs of a text, less its reading aids. */
class RichText {
  text = "";
  #inAid = false;

  /** @param {string} name */
  open(name) {
    if (name === "si" || name === "is") this.text = "";
    if (name === "rPh") this.#inAid = true;
  }

  /** @type {(name: string, text: string) => void} */
  close(name, text) {
    if (name === "rPh") this.#inAid = false;
    if (name === "t" && !this.#inAid) this.text += text;
  }
}

/** @param {Uint8Array} part */
function readStrings(part) {
  /** @type {string[]} */
  const strings = [];
  const rich = new RichText();
  readXml(
    part,
    (name) => rich.open(name),
    (name, text) => (name === "si" ? strings.push(plainText(rich.text)) : rich.close(name, text)),
  );
  return strings;
}

/** @type {(cell: StoredCell, book: Book) => string | string[]} */
function show({ type, style, value, hasFormula }, book) {
  // Programs that cannot work a formula out save nothing as its value, or 0.
  const isMissing = type === "str" ? value === undefined : !value;
  if (hasFormula && (isMissing || (book.uncalculated && value === "0"))) return [];
  if (!value) return "";
  const format = book.formats[style] ?? GENERAL;
  if (type === "e") return [plainText(value)];
  if (type === "b") return isSet(value) ? "TRUE" : "FALSE";
  if (type === "d") return showIsoDate(value, format);
  if (type === "n" && Number.isFinite(Number(value))) return showNumber(Number(value), format, book.from1904);
  const text = type === "s" ? book.strings[Number(value)] : plainText(value);
  if (text === undefined) throw new Error("a cell refers to a text that is not there");
  return showText(text, format);
}

/** Writes the rows, and gives the other facts. @type {(part: Uint8Array, book: Book) => object} */
function readSheet(part, book) {
  const { output } = book;
  const start = output.size;
  /** @type {{merges: number[][], hidden_rows: number[], local_dates: number[]}} */
  const facts = { merges: [], hidden_rows: [], local_dates: [] };
  const hiddenColumns = new Set();
  const rich = new RichText();
  /** @type {StoredCell} */
  let cell = { type: "n", style: 0, value: undefined, hasFormula: false };
  /** @type {(string | string[])[]} */
  let cells = [];
  let [row, column, rowIsHidden, hasLocalDate] = [0, -1, false, false];

  /** @type {Parameters<typeof readXml>[1]} */
  function open(name, attributes) {
    if (name === "c") {
      const { r, t = "n", s } = attributes();
      column = r ? placeOf(r)[1] : column + 1;
      cell = { type: t, style: Number(s ?? 0), value: undefined, hasFormula: false };
    } else if (name === "row") {
      const { r, hidden } = attributes();
      row = Number(r) || row + 1;
      [cells, column, rowIsHidden, hasLocalDate] = [[], -1, isSet(hidden), false];
    } else if (name === "col" && isSet(attributes().hidden)) {
      const { min, max } = attributes();
      for (let at = Math.max(Number(min), 1); at <= Math.min(Number(max), LAST_COLUMN); at++)
        hiddenColumns.add(at - 1);
    } else if (name === "mergeCell") {
      const [first, last = first] = (attributes().ref ?? "").split(":");
      facts.merges.push([...placeOf(first), ...placeOf(last)]);
    } else rich.open(name);
  }

  /** @type {(name: string, text: string) => void} */
  function close(name, text) {
    if (name === "v") cell.value = text;
    else if (name === "f") cell.hasFormula = true;
    else if (name === "is") cell.value = rich.text;
    else if (name === "c") {
      const shown = show(cell, book);
      if (shown !== "") cells[column] = shown;
      if (shown !== "" && "nd".includes(cell.type) && book.formats[cell.style]?.isRegional)
        hasLocalDate = true;
    } else if (name === "row" && cells.length > 0) {
      output.add(JSON.stringify([row, ...cells]));
      if (rowIsHidden) facts.hidden_rows.push(row);
      if (hasLocalDate) facts.local_dates.push(row);
    } else rich.close(name, text);
  }

  readXml(part, open, close);
  output.flush();
  return { size: output.size - start, hidden_columns: [...hiddenColumns], ...facts };
}

/** @type {(bytes: Uint8Array, limits: import("./output.js").Limits) => Promise<Uint8Array>} */
export function workbookToRows(bytes, limits) {
  const parts = openParts(bytes, limits);
  const main =
    relationsOf(parts, "").find(({ type }) => type === "officeDocument")?.path ?? "xl/workbook.xml";
  const relations = relationsOf(parts, main);
  const partOfType = (/** @type {string} */ wanted) => relations.find(({ type }) => type === wanted)?.path;
  const [strings, styles] = [partOfType("sharedStrings"), partOfType("styles")];
  /** @type {Book} */
  const book = {
    strings: strings ? readStrings(parts(strings)) : [],
    formats: styles ? readCellFormats(parts(styles)) : [],
    from1904: false,
    uncalculated: false,
    output: new Output(limits),
  };
  /** @type {Record<string, string>[]} */
  const listed = [];
  readXml(parts(main), (name, attributes) => {
    if (name === "workbookPr") book.from1904 ||= isSet(attributes().date1904);
    if (name === "calcPr") book.uncalculated = isSet(attributes().fullCalcOnLoad);
    if (name === "sheet") listed.push(attributes());
  });
  const sheets = listed.flatMap((sheet) => {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1];
    const relation = relations.find((one) => one.id === id);
    const name = plainText(withoutEntities(sheet.name ?? ""));
    if (!relation) throw new Error(`the sheet "${name}" is missing`);
    if (relation.type !== "worksheet") return []; // a chart
    return {
      name,
      hidden: (sheet.state ?? "visible") !== "visible",
      ...readSheet(parts(relation.path), book),
    };
  });
  return book.output.bytes(`${JSON.stringify(sheets)}\n`);
}
