// A kind of question: one wording, asked of a fixed number of the cases that fit it.
import { createHash } from "node:crypto";

/** @typedef {"trivial" | "easy" | "medium" | "hard" | "obscure"} Difficulty */
/** @typedef {[question: string, ...answers: (string | number | bigint)[]]} Case */
/** @typedef {{id: string, question: string, answer: string | string[], topic: string, difficulty: Difficulty}} Row */

// A reply could contain one of these by chance ("I am not sure"), so none may be an answer.
const EVERYDAY = new Set(
  `am an as at be by do eg he hi id ie if in is it me my no of oh ok or so to up us we
   all and are but can cup for had mad may not one pen the top try was you lead`.split(/\s+/),
);

/** @param {string} text */
export const digest = (text) => createHash("sha256").update(text).digest("hex");

/**
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/**
 * @param {string} question
 * @param {string} answer
 */
function isGradable(question, answer) {
  const lower = answer.toLowerCase();
  return !question.toLowerCase().includes(lower) && !EVERYDAY.has(lower) && !/^[a-z]$/.test(lower);
}

/**
 * Chooses by hash, so that nobody picks the cases and the choice is the same on every machine.
 * @param {string} name starts each id
 * @param {string} topic
 * @param {Difficulty} difficulty
 * @param {number} count
 * @param {Case[]} cases
 * @returns {Row[]}
 */
export function kind(name, topic, difficulty, count, cases) {
  /** @type {Map<string, string[]>} */
  const usable = new Map();
  for (const [question, ...accepted] of cases) {
    const answers = [...new Set(accepted.map(String))];
    if (String(usable.get(question) ?? answers) !== String(answers))
      throw new Error(`Two answers to: ${question}`);
    if (answers.every((answer) => isGradable(question, answer))) usable.set(question, answers);
  }
  if (usable.size < count) throw new Error(`${name} has ${usable.size} usable cases, fewer than ${count}.`);
  return [...usable]
    .map(([question, answers]) => ({ question, answers, order: digest(question) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .slice(0, count)
    .map(({ question, answers }, index) => ({
      id: `${name}-${index + 1}`,
      question,
      answer: answers.length === 1 ? answers[0] : answers,
      topic,
      difficulty,
    }));
}
