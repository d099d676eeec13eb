// The files that a release wrote, and how to hold a later build to them. See record.js in their folder.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RECORDED_URL, script } from "../../fixtures/release-63dc7c6/server.js";
import { startChatServer } from "./chat-server.js";
import { root } from "./command.js";

const FOLDER = join(root, "tests/fixtures/release-63dc7c6");

export const releasedText = (path) => readFileSync(join(FOLDER, path), "utf8");
export const released = (path) => JSON.parse(releasedText(path));

/** Each run's name, with what the release reported for it and, if it is unfinished, for its resumption. */
export const RELEASED_RUNS = readdirSync(join(FOLDER, "reports")).map((file) => ({
  name: file.replace(/\.json$/, ""),
  ...released(`reports/${file}`),
}));

/** The recorded model and judge on a free port. `moved` points a recorded text at it. */
export async function startRecordedServer(t) {
  const server = await startChatServer(script);
  t.after(server.close);
  const [from, to] = [RECORDED_URL, server.url].map((url) => new URL(url).origin);
  return { server, moved: (text) => text.replaceAll(from, to) };
}

/** The experiments, datasets and models that the runs were made from, by file name. */
export const releasedInputs = (moved) =>
  Object.fromEntries(
    readdirSync(join(FOLDER, "inputs")).map((name) => [name, moved(releasedText(`inputs/${name}`))]),
  );

/** The report in the release's words: without the caution that opens a reading, and with its one reworded warning. */
export function inReleasedWords(report) {
  const results = report.results.map((result) => ({
    ...result,
    reading: result.grading.reliable
      ? result.reading
      : result.reading.replace(/^These grades cannot be trusted: .*? As graded: /, ""),
    warnings: result.warnings.map((warning) =>
      warning.replace("miss many replies", "miss most replies").replace("Use the reader or a", "Name a"),
    ),
  }));
  return { ...report, results };
}

/** A run that is resumed is regraded by today's rules. */
export const byTodaysRules = (report) => JSON.parse(JSON.stringify(report).replaceAll("rules/4", "rules/5"));

/** Leaves out the fields that `model` lacks, at any depth. */
function narrowed(value, model) {
  if (Array.isArray(value) && Array.isArray(model)) return value.map((each, i) => narrowed(each, model[i]));
  if (value?.constructor !== Object || model?.constructor !== Object) return value;
  return Object.fromEntries(Object.keys(model).map((key) => [key, narrowed(value[key], model[key])]));
}

/** A later build may add fields, but every released one must be there with the same value. */
export const assertKeeps = (actual, expected) => assert.deepEqual(narrowed(actual, expected), expected);
