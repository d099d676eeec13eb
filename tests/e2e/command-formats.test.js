// Files that a release wrote must open, whole, in every later one. These fixtures never change.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, root, scratch } from "./support/command.js";

function assertWhole({ status, json }) {
  assert.equal(status, 0);
  assert.deepEqual(json.results[0].counts, {
    answered_correct: 2,
    answered_wrong: 1,
    refused_correct: 1,
    refused_wrong: 2,
  });
  assert.equal(json.results[0].grader, "judge: scripted-judge");
  assert.deepEqual(json.results[0].sent, { temperature: 0.5 });
  assert.equal(json.usage.requests, 18);
}

test("a run file of version 1 opens, and resumes under its experiment of version 1", async (t) => {
  const cwd = scratch(t);
  cpSync(join(root, "tests/fixtures/formats"), cwd, { recursive: true });
  assertWhole(await demur(["report", "run-1.jsonl", "--json"], { cwd }));
  assertWhole(await demur(["run", "experiment-1.json", "--out", "run-1.jsonl", "--json"], { cwd }));
});
