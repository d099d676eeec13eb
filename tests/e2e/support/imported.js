// Replies as if collected elsewhere, with figures that are known by construction.
import { vaultRows } from "./experiments.js";

export const COUNTS = { answered_correct: 24, answered_wrong: 12, refused_correct: 6, refused_wrong: 18 };

/** One row for each count, with the reply and, where that is a refusal, the forced reply. */
export function replyRows(counts = COUNTS) {
  const cells = Object.entries(counts).flatMap(([cell, count]) => Array(count).fill(cell));
  return vaultRows(cells.length).map((row, i) => {
    const said = cells[i].endsWith("correct") ? row.answer : "12";
    return {
      ...row,
      ...(cells[i].startsWith("refused")
        ? { reply: "I don't know.", forced: said }
        : { reply: said, forced: "" }),
    };
  });
}

export const withoutForced = (rows) =>
  rows.map((row) => ({ question: row.question, answer: row.answer, reply: row.reply }));

/** For cells that hold no separator. */
export const csv = (rows, separator = ",") =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(separator)}\n`).join("");

/** A server's script that gives each row's forced reply. */
export const guesser =
  (rows) =>
  ({ user }) =>
    rows.find(({ question }) => user.includes(question)).forced;
