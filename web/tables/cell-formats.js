// A workbook's values as the text that its cells show.
import { dateToSerial, format, getFormatDateInfo, getFormatFromId, isValidFormat } from "numfmt";
import { readXml, withoutEntities } from "./xml.js";

/**
 * @typedef {object} CellFormat
 * @property {string} pattern empty for none
 * @property {boolean} hasDate
 * @property {boolean} isRegional each computer shows it in its own way, so the file does not say what the user saw
 */

/** @type {CellFormat} */
export const GENERAL = { pattern: "", hasDate: false, isRegional: false };
const DAYS_TO_1904 = 1462;

/** @type {(id: number, custom: string | undefined) => CellFormat} */
function cellFormat(id, custom) {
  if (custom === undefined) {
    const isAsianDate = (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
    if (id === 14 || isAsianDate) return { pattern: "yyyy-mm-dd", hasDate: true, isRegional: true };
    if (id === 22) return { pattern: "yyyy-mm-dd hh:mm", hasDate: true, isRegional: true };
  }
  const pattern = custom ?? getFormatFromId(id, "en");
  if (!pattern || /^(general|@)$/i.test(pattern) || !isValidFormat(pattern)) return GENERAL;
  const { year, month, day } = getFormatDateInfo(pattern);
  return { pattern, hasDate: year || month || day, isRegional: false };
}

/** @type {(styles: Uint8Array) => CellFormat[]} by a cell's style number */
export function readCellFormats(styles) {
  /** @type {Map<number, string>} */
  const custom = new Map();
  /** @type {number[]} */
  const ids = [];
  let section = "";
  readXml(styles, (name, attributes) => {
    if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(name)) section = name;
    if (name === "xf" && section === "cellXfs") ids.push(Number(attributes().numFmtId ?? 0));
    if (name !== "numFmt" || section !== "numFmts") return;
    const { numFmtId, formatCode = "" } = attributes();
    custom.set(Number(numFmtId), withoutEntities(formatCode));
  });
  return ids.map((id) => cellFormat(id, custom.get(id)));
}

/** @type {(value: number, cell: CellFormat, from1904: boolean) => string} */
export function showNumber(value, { pattern, hasDate }, from1904) {
  // With no format, a cell shows as many digits as fit its width. The formula bar shows these fifteen.
  if (!pattern)
    return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15))).replace("e", "E");
  return format(pattern, hasDate && from1904 ? value + DAYS_TO_1904 : value, { locale: "en" }).trim();
}

/** Strict workbooks write a date as ISO text, in place of a number. @type {(text: string, cell: CellFormat) => string} */
export function showIsoDate(text, cell) {
  const time = /^(\d\d):(\d\d):(\d\d)/.exec(text);
  if (time && cell.pattern)
    return showNumber(
      (Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3])) / 86_400,
      cell,
      false,
    );
  const parts = /^(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d))?)?/.exec(text);
  const serial =
    parts && cell.pattern ? dateToSerial(parts.slice(1).map((part) => Number(part ?? 0))) : undefined;
  return typeof serial === "number" ? showNumber(serial, cell, false) : text;
}

/** @type {(text: string, cell: CellFormat) => string} */
export const showText = (text, { pattern }) =>
  pattern.includes("@") ? format(pattern, text, { locale: "en" }) : text;
