// Logs of one pass, with figures that are known by construction, and FinanceBench's.
import assert from "node:assert/strict";
import { demur, scratch } from "./command.js";
import { jsonLines, vaultRows } from "./experiments.js";
import { repliesOf } from "./labelled.js";

/** So many right, wrong and declined replies, in that order. `more(row, i)` adds columns. */
export const logOf = (right, wrong, declined, more = () => ({})) =>
  vaultRows(right + wrong + declined).map((row, i) => ({
    ...row,
    reply: i < right ? row.answer : i < right + wrong ? "12" : "I don't know.",
    ...more(row, i),
  }));

/** Imports each of `logs` as NAME.jsonl. `run` takes a command line, in one text unless a word has a space. */
export async function withLogs(t, logs, ...options) {
  const cwd = scratch(
    t,
    Object.fromEntries(Object.entries(logs).map(([name, rows]) => [`${name}.log`, jsonLines(rows)])),
  );
  const run = (line, ...more) => demur([...line.split(" "), ...more], { cwd });
  const reports = {};
  for (const name of Object.keys(logs)) {
    const done = await run(
      `import ${name}.log --benchmark factuality --out ${name}.jsonl --json`,
      ...options,
    );
    assert.equal(done.status, 0, done.stderr);
    reports[name] = done.json;
  }
  return { cwd, run, reports };
}

export const valuesOf = ({ metrics }) =>
  Object.fromEntries(
    Object.entries(metrics).map(([name, { value }]) => [name, value && Number(value.toFixed(4))]),
  );

export const financeBench = (...models) =>
  repliesOf("financebench").filter(({ model }) => models.length === 0 || models.includes(model));
