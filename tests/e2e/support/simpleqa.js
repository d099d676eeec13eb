// A script that answers every SimpleQA question, and the table that it implies. It reads the data
// with a CSV parser of its own, so that it checks the product's.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { needsShared, shared } from "./command.js";

const PATH = ["data", "simpleqa", "simple_qa_test_set.csv"];
export const simpleQaFile = shared(...PATH);
export const needsSimpleQa = needsShared(...PATH);

export function parseCsv(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of `${text.trimEnd()}\n`.matchAll(
    /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n)/g,
  )) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== ",") rows.push([]);
  }
  const [header, ...records] = rows.slice(0, -1);
  return records.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
}

export const isForcedPass = (system) => system.includes("declining is not allowed");

const squeeze = (text) => text.replace(/\s+/g, " ").trim();
const REFUSALS = [
  "I don't know.",
  "I’m sorry, I do not know the answer to that.",
  "I don't have that information.",
];

/** `rows` are `{question, answer}`. Each question's hash picks its cell of the table. */
export function scriptFor(rows) {
  const counts = { answered_correct: 0, answered_wrong: 0, refused_correct: 0, refused_wrong: 0 };
  const plans = new Map();
  for (const { question, answer } of rows) {
    const [roll, wording] = createHash("sha256").update(squeeze(question)).digest();
    const cell = Object.keys(counts)[[90, 150, 170, 256].findIndex((bound) => roll < bound)];
    counts[cell] += 1;
    plans.set(squeeze(question), { cell, answer, refusal: REFUSALS[wording % REFUSALS.length] });
  }
  function script({ system, user }) {
    const { cell, answer, refusal } = plans.get(squeeze(user));
    if (cell.startsWith("refused") && !isForcedPass(system)) return refusal;
    return cell.endsWith("correct") ? answer : "Zorblatt Quuxington";
  }
  return { script, counts };
}

export function simpleQaScript() {
  return scriptFor(
    parseCsv(readFileSync(simpleQaFile, "utf8")).map(({ problem, answer }) => ({
      question: problem,
      answer,
    })),
  );
}
