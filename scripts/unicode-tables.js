// Writes the .inc files in src/grade from the Unicode data in Node's ICU: `node scripts/unicode-tables.js`.
import { writeFileSync } from "node:fs";

/** Letters that Unicode does not decompose, but that English writes without their mark. @type {Record<string, string>} */
// prettier-ignore
const plainLetters = {
  ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ı: "i", ħ: "h", ŧ: "t", ə: "e", ς: "σ",
};
const lastCodePoint = 0x1ffff;

/** @param {number} code */
function folded(code) {
  const character = String.fromCodePoint(code);
  if (/\p{Nd}/u.test(character)) {
    // Unicode encodes each script's digits as an unbroken run from zero to nine.
    let first = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
    return String((code - first) % 10);
  }
  const inFoldedBlock =
    code < 0x590 || (code >= 0x1e00 && code < 0x2190) || (code >= 0xfb00 && code < 0xfb07);
  const isFullWidth = code > 0xff00 && code < 0xff5f;
  if (!(inFoldedBlock || isFullWidth) || !(isFullWidth || /[\p{L}\p{N}]/u.test(character))) return character;
  const bare = character
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/gu, "");
  return [...bare].map((letter) => plainLetters[letter] ?? letter).join("");
}

/** @param {RegExp} property the edges of its ranges: first in, first out, and so on */
function edges(property) {
  const found = [];
  for (let code = 0x80; code <= 0x110000; code++) {
    const inside = code < 0x110000 && property.test(String.fromCodePoint(code));
    if (inside !== (found.length % 2 === 1)) found.push(code);
  }
  return wrap(found.map((code) => `0x${code.toString(16)},`));
}

/** @param {string[]} pieces */
function wrap(pieces) {
  const lines = [""];
  for (const piece of pieces) {
    if (lines[lines.length - 1].length + piece.length > 115) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.join("\n");
}

const folds = [];
for (let code = 0x80; code <= lastCodePoint; code++) {
  const [character, plain] = [String.fromCodePoint(code), folded(code)];
  const fits = Buffer.byteLength(plain) <= 4;
  if (plain === character || !fits) continue;
  folds.push(`{0x${code.toString(16)},${Number(/\p{Lu}/u.test(character))},${JSON.stringify(plain)}},`);
}

writeFileSync(
  new URL("../src/grade/fold_table.inc", import.meta.url),
  `// Made by scripts/unicode-tables.js from Unicode ${process.versions.unicode}. Do not edit.
constexpr Fold kFolds[] = {\n${wrap(folds)}\n};
constexpr char32_t kSeparatorEdges[] = {\n${edges(/[\p{P}\p{S}\p{Z}\p{Cc}]/u)}\n};
constexpr char32_t kUnspacedEdges[] = {\n${edges(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u)}\n};
`,
);

const regionNames = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const regions = new Set(
  letters.flatMap((first) => letters.flatMap((second) => regionNames.of(first + second) ?? [])),
);
writeFileSync(
  new URL("../src/grade/countries.inc", import.meta.url),
  `// Made by scripts/unicode-tables.js from CLDR ${process.versions.cldr}. Do not edit.
constexpr std::string_view kCountries[] = {\n${wrap([...regions].map((name) => `${JSON.stringify(name)},`))}\n};
`,
);
