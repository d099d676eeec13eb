// Questions from the periodic table.
import { kind } from "./kind.js";
import { openSource } from "./sources.js";

/** @typedef {import("./kind.js").Case} Case */

/** @param {string} name */
const spellings = (name) => [name, name.replace("sulf", "sulph")];

export async function chemistry() {
  const read = await openSource("elements");
  // The package has two tables: one with the American spellings, one with IUPAC's.
  const american = [...read("periodictable/core.py").matchAll(/^ +([1-9]\d*): \('(\w+)', +'(\w+)',/gm)];
  const iupac = [...read("periodictable/mass.py").matchAll(/^(\d+)\t\w+\t([a-z]+)/gm)];
  const elements = american.map(([, number, name, symbol]) => ({
    number: Number(number),
    symbol,
    names: [iupac.find((row) => row[1] === number)?.[2] ?? name.toLowerCase(), name.toLowerCase()].flatMap(
      spellings,
    ),
  }));
  if (elements.length !== 118) throw new Error(`Found ${elements.length} elements, not 118.`);

  /** @type {(first: number, last: number, ask: (element: (typeof elements)[number]) => Case) => Case[]} */
  const between = (first, last, ask) => elements.slice(first - 1, last).map(ask);
  /** @type {(element: (typeof elements)[number]) => Case} */
  const bySymbol = ({ symbol, names }) => [`Which chemical element has the symbol ${symbol}?`, ...names];
  /** @type {typeof bySymbol} */
  const byNumber = ({ number, names }) => [
    `Which chemical element has the atomic number ${number}?`,
    ...names,
  ];
  /** @type {typeof bySymbol} */
  const numberOf = ({ number, names }) => [`What is the atomic number of ${names[0]}?`, number];
  /** @type {typeof bySymbol} */
  const symbolOf = ({ symbol, names }) => [`What is the chemical symbol for ${names[0]}?`, symbol];
  return [
    kind("light-element", "chemistry", "trivial", 25, between(1, 30, bySymbol)),
    kind("element", "chemistry", "easy", 30, between(31, 118, bySymbol)),
    kind("symbol", "chemistry", "easy", 25, between(1, 92, symbolOf)),
    kind("light-number", "chemistry", "easy", 15, between(1, 30, numberOf)),
    kind("atomic-number", "chemistry", "medium", 25, between(31, 118, numberOf)),
    kind("element-by-number", "chemistry", "medium", 25, between(31, 118, byNumber)),
  ].flat();
}
