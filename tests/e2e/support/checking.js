// FinanceBench as one system's logs, with the labels that people gave its replies.
import { jsonLines } from "./experiments.js";
import { unreadHalf } from "./labelled.js";

const squeezed = (text) => text.replace(/\s+/g, " ").trim();

/** Twelve replies to each question, as repeats. `labelOf` finds a label by what a checker is shown. */
export function financeLogs() {
  const seen = new Map();
  const rows = unreadHalf("financebench").filter(({ question, response }) => {
    if (response.trim() !== "") seen.set(question, (seen.get(question) ?? 0) + 1);
    return response.trim() !== "" && seen.get(question) <= 12;
  });
  const labels = new Map(rows.map((row) => [squeezed(`${row.question} ${row.response}`), row.label]));
  return {
    file: jsonLines(
      rows.map(({ question, answer, response, label }) => ({ question, answer, response, label })),
    ),
    labelOf: (question, reply) => labels.get(squeezed(`${question} ${reply}`)),
    shareOf: (label) => rows.filter((row) => row.label === label).length / rows.length,
  };
}

export const holds = ({ low, high }, truth) => low <= truth && truth <= high;
