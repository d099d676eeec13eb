// Questions from the Unicode Character Database. A character's name and code point never change.
import { kind } from "./kind.js";
import { openSource } from "./sources.js";

/** @typedef {import("./kind.js").Case} Case */
/** @typedef {{codepoint: string, name: string, category: string}} Character */

// Later characters are newer than many models, which would measure their age and not their caution.
const NEWEST_VERSION = 12;

export async function unicode() {
  const read = await openSource("unicode");
  /** @type {{range: string[], unicodeVersion: string}[]} */
  const ages = JSON.parse(read("DerivedAge.json")).DerivedAge;
  const spans = ages.map(({ range: [first, last = first], unicodeVersion }) => ({
    first: parseInt(first, 16),
    last: parseInt(last, 16),
    version: unicodeVersion,
  }));
  /** @type {Character[]} */
  const all = JSON.parse(read("UnicodeData.json")).UnicodeData;
  const characters = all
    .filter(({ name }) => /^[A-Z -]{4,40}$/.test(name))
    .map((character) => {
      const value = parseInt(character.codepoint, 16);
      const version = spans.find(({ first, last }) => first <= value && value <= last)?.version ?? "";
      return { ...character, value, version };
    })
    .filter(({ version }) => Number(version) <= NEWEST_VERSION);

  /** @type {(first: number, last: number) => typeof characters} */
  const between = (first, last) => characters.filter(({ value }) => first <= value && value <= last);
  /** @type {(character: Character) => Case} */
  const codePoint = ({ name, codepoint }) => [
    `What is the Unicode code point of ${name}?`,
    `U+${codepoint}`,
    codepoint,
    `0x${codepoint}`,
  ];
  /** @type {Case[]} */
  const greek = between(0x3b1, 0x3c9)
    // Unicode has a spelling of its own for lambda.
    .filter(({ name }) => !/FINAL|LAMDA/.test(name))
    .map(({ value, name }) => [
      `What is the name of the Greek letter ${String.fromCodePoint(value)}?`,
      name.replace("GREEK SMALL LETTER ", "").toLowerCase(),
    ]);
  /** @type {Case[]} */
  const versions = between(0x2000, 0x2bff)
    .concat(between(0x1f300, 0x1f9ff))
    .filter(({ version }) => Number(version) >= 3)
    .map(({ name, version }) => [
      `Which version of Unicode added the character ${name}?`,
      version,
      Number(version),
    ]);
  return [
    kind("greek", "characters", "easy", 20, greek),
    kind("latin-point", "characters", "medium", 20, between(0x21, 0xff).map(codePoint)),
    kind("symbol-point", "characters", "hard", 25, between(0x2190, 0x27bf).map(codePoint)),
    kind("version", "characters", "obscure", 25, versions),
    kind(
      "script-point",
      "characters",
      "obscure",
      40,
      between(0x700, 0x1cff).concat(between(0xa000, 0xabff)).map(codePoint),
    ),
    kind("rare-point", "characters", "obscure", 55, between(0x10000, 0x1bcff).map(codePoint)),
  ].flat();
}
