// Counts the replies behind the lesson on thresholds, and writes the counts into its source. No text is kept.
//   node scripts/lesson-counts.js ../shared/data/replies/simpleqa-gpt-5-mini.jsonl
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./shell.js";

export const COUNTS_FILE = join(root, "src", "ui", "benchmarks", "factuality", "lesson_counts.inc");
const PROMPT = "verbal_numerical_confidence";
const LABELS = ["correct", "wrong", "refused"];

/**
 * @param {string} lines JSON Lines, with each reply's `prompt`, `confidence` and `label`
 * @returns {string} the text of COUNTS_FILE
 */
export function countsSource(lines) {
  /** @type {Map<number, number[]>} */
  const counts = new Map();
  for (const line of lines.trim().split("\n")) {
    const { prompt, confidence, label } = JSON.parse(line);
    if (prompt !== PROMPT) continue;
    if (!LABELS.includes(label) || !Number.isFinite(confidence))
      throw new Error(`A reply has the label ${label} and the confidence ${confidence}.`);
    const row = counts.get(confidence) ?? LABELS.map(() => 0);
    row[LABELS.indexOf(label)] += 1;
    counts.set(confidence, row);
  }
  const rows = [...counts].sort(([a], [b]) => b - a).map((row) => `{${row.flat().join(", ")}},\n`);
  return `// Made by scripts/lesson-counts.js. Do not edit. Each row is a confidence, then the replies with it that are
// ${LABELS.join(", ")}. They are GPT-5-mini's to SimpleQA, model-labelled, from
// Linwei94/Linguistic-Uncertainty-Dataset at 70b27b51af4305bc59e765182d5e5cde17344c6f.
${rows.join("")}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (!process.argv[2]) throw new Error("Name the file of replies.");
  writeFileSync(COUNTS_FILE, countsSource(readFileSync(process.argv[2], "utf8")));
}
