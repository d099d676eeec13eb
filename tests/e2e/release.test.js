// The command opens, resumes and reports what a release wrote, as that release did.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";
import {
  assertKeeps,
  byTodaysRules,
  inReleasedWords,
  released,
  RELEASED_RUNS,
  releasedInputs,
  releasedText,
  startRecordedServer,
} from "./support/release.js";

for (const { name, status, report, resumed } of RELEASED_RUNS) {
  const file = releasedText(`runs/${name}.jsonl`);

  test(`the released run "${name}" gives its report`, async (t) => {
    const now = await demur(["report", "run.jsonl", "--json"], { cwd: scratch(t, { "run.jsonl": file }) });
    assert.equal(now.status, status, now.stderr);
    assertKeeps(inReleasedWords(now.json), report);
  });

  if (!resumed) continue;
  test(`the released run "${name}" resumes, and asks only what it lacks`, async (t) => {
    const { server, moved } = await startRecordedServer(t);
    const cwd = scratch(t, { ...releasedInputs(moved), "run.jsonl": moved(file) });
    const now = await demur([...resumed.command.split(" "), "--json"], { cwd });
    assert.equal(now.status, 0, now.stderr);
    assertKeeps(inReleasedWords(now.json), byTodaysRules(resumed.report));
    assert.equal(server.requests.length, resumed.requests);
    const wholeLines = moved(file.slice(0, file.lastIndexOf("\n") + 1));
    assert.ok(readFileSync(join(cwd, "run.jsonl"), "utf8").startsWith(wholeLines), "it only appends");
  });
}

for (const [name, { url, content }] of Object.entries(released("links.json"))) {
  test(`the released link "${name}" holds what it did`, async () =>
    assertKeeps((await demur(["link", url, "--json"])).json, content));
}

test("a field may be added to a released report, but none may change or go", () => {
  const report = { results: [{ n: 2, rho: null }] };
  assertKeeps({ results: [{ n: 2, rho: null, more: 1 }], more: 1 }, report);
  for (const results of [[{ n: 3, rho: null }], [{ n: 2 }], [], [...report.results, ...report.results]])
    assert.throws(() => assertKeeps({ results }, report));
});
