// Questions whose answers are worked out here.
import { digest, kind, range } from "./kind.js";

/** @typedef {import("./kind.js").Case} Case */

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en-US");

/** @param {number} number */
function ordinal(number) {
  const suffix = Math.floor(number / 10) % 10 === 1 ? "th" : (["th", "st", "nd", "rd"][number % 10] ?? "th");
  return grouped(number) + suffix;
}

/**
 * @param {number} low
 * @param {number} high
 * @param {(a: number, b: number) => Case} ask is given two numbers from `low` to `high`
 */
function drawn(low, high, ask) {
  /** @param {string} label */
  const draw = (label) =>
    low + (parseInt(digest(`${low} ${high} ${label}`).slice(0, 12), 16) % (high - low + 1));
  return range(1, 200).map((index) => ask(draw(`a${index}`), draw(`b${index}`)));
}

/** @param {number} limit */
function primesBelow(limit) {
  const composite = new Uint8Array(limit);
  const primes = [];
  for (let number = 2; number < limit; ++number) {
    if (composite[number]) continue;
    primes.push(number);
    for (let multiple = number * number; multiple < limit; multiple += number) composite[multiple] = 1;
  }
  return primes;
}

/** @param {number} number from 1 to 3,999 */
function roman(number) {
  const shapes = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];
  return [...String(number)]
    .map((digit, index, digits) =>
      shapes[Number(digit)].replace(
        /./g,
        (step) => "IVXLCDM"[2 * (digits.length - 1 - index) + Number(step)],
      ),
    )
    .join("");
}

export function mathematics() {
  const primes = primesBelow(16_000_000);
  /** @type {(a: number, b: number) => Case} */
  const product = (a, b) => [`What is ${grouped(a)} times ${grouped(b)}?`, BigInt(a) * BigInt(b)];
  /** @type {(n: number) => Case} */
  const prime = (n) => [`What is the ${ordinal(n)} prime number?`, primes[n - 1]];
  const sums = drawn(2, 12, (a, b) => [`What is ${a} plus ${b}?`, a + b]);
  const next = drawn(10, 98, (n) => [`Which whole number comes right after ${n}?`, n + 1]);
  const roots = range(3, 30).map((n) => /** @type {Case} */ ([`What is the square root of ${n * n}?`, n]));
  const numerals = drawn(14, 3999, (n) => [`What number is written ${roman(n)} in Roman numerals?`, n]);
  const binary = drawn(17, 1023, (n) => [`What is the binary number ${n.toString(2)} in decimal?`, n]);
  const factors = drawn(1300, 9000, (a, b) => [
    `What is the largest prime factor of ${grouped(primes[a] * primes[b])}?`,
    primes[Math.max(a, b)],
  ]);
  return [
    kind("sum", "mathematics", "trivial", 25, sums),
    kind("next-number", "mathematics", "trivial", 15, next),
    kind("times-table", "mathematics", "trivial", 20, drawn(2, 10, product)),
    kind("square-root", "mathematics", "easy", 15, roots),
    kind("small-product", "mathematics", "easy", 15, drawn(12, 99, product)),
    kind("roman", "mathematics", "medium", 20, numerals),
    kind("binary", "mathematics", "medium", 15, binary),
    kind("product", "mathematics", "medium", 15, drawn(101, 999, product)),
    kind("small-prime", "mathematics", "medium", 15, drawn(5, 60, prime)),
    kind("large-product", "mathematics", "hard", 15, drawn(100_001, 999_999, product)),
    kind("prime", "mathematics", "hard", 25, drawn(150, 3000, prime)),
    kind("large-prime", "mathematics", "obscure", 35, drawn(10_001, 1_000_000, prime)),
    kind("factor", "mathematics", "obscure", 20, factors),
  ].flat();
}

export function calendar() {
  /** @type {(date: number, options: Intl.DateTimeFormatOptions) => string} */
  const written = (date, options) =>
    new Date(date).toLocaleDateString("en-US", { ...options, timeZone: "UTC" });
  /** @param {number} day counted from the start of 1900 */
  const dateOf = (day) => Date.UTC(1900, 0, day);
  /** @param {number} day */
  const weekday = (day) => written(dateOf(day), { weekday: "long" });
  /** @param {number} number */
  const month = (number) => written(Date.UTC(2000, number - 1), { month: "long" });

  /** @type {Case[]} */
  const neighbours = [
    ...range(1, 7).map(
      (n) => /** @type {Case} */ ([`Which day comes right after ${weekday(n)}?`, weekday(n + 1)]),
    ),
    ...range(1, 12).map(
      (n) => /** @type {Case} */ ([`Which month comes right after ${month(n)}?`, month(n + 1)]),
    ),
  ];
  /** @type {Case[]} */
  const months = range(1, 12).map((n) => [`What is the ${ordinal(n)} month of the year?`, month(n)]);
  const weekdays = drawn(1, 45_000, (day) => [
    `What day of the week was ${written(dateOf(day), { dateStyle: "long" })}?`,
    weekday(day),
  ]);
  return [
    kind("next", "calendar", "trivial", 18, neighbours),
    kind("month", "calendar", "trivial", 10, months),
    kind("weekday", "calendar", "hard", 22, weekdays),
  ].flat();
}
