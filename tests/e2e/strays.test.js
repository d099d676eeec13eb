// The lint rule that keeps each evaluation in its own folders.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findStrays } from "../../scripts/strays.js";

const own = {
  "src/benchmarks/two_words/two_words.cpp": "const Benchmark kTwoWords; std::any_cast<Details>(details);",
  "src/ui/benchmarks/two_words/view.cpp": "Two Words",
  "src/host/benchmarks/two_words/verb.cpp": "two-words",
  "src/benchmarks/other/other.cpp": "kOther",
  "src/benchmarks/table.cpp": "&kTwoWords, &kOther",
  "src/ui/benchmarks/table.cpp": "two_words_view(), other_view()",
};
const straysWith = (files) => findStrays(new Map(Object.entries({ ...own, ...files })));

test("an evaluation's own folders and the two tables may name it", () =>
  assert.deepEqual(straysWith({}), []));

test("an ordinary word in a sentence is not a name", () =>
  assert.deepEqual(straysWith({ "src/run/run.cpp": "// Takes the other one." }), []));

for (const [path, line] of [
  ["src/run/run.cpp", "if (&benchmark == &kTwoWords) return;"],
  ["src/report/report.cpp", 'name == "two-words"'],
  ["src/ui/app.cpp", '#include "benchmarks/two_words/two_words.hpp"'],
  ["src/benchmarks/benchmark.hpp", "// Only Two Words has this."],
  ["src/benchmarks/other/other.cpp", "kTwoWords"],
  ["src/host/page/runs.cpp", "std::any_cast<int>(score.details)"],
  ["web/page/main.js", "twoWords"],
  ["src/run/run.cpp", 'name == "other"'],
]) {
  test(`a stray is found in ${path}`, () => {
    const places = straysWith({ [path]: `\n${line}` }).map((stray) => stray.split(": ")[0]);
    assert.deepEqual(places, [`${path}:2`]);
  });
}
