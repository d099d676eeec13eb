// The table of agreement in docs/validation.md: each set's unread half, graded by the command and by the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { needsShared } from "./command.js";
import { gradedByCommand, gradedInPage } from "./graded.js";
import { benchmarkFor, kappa, unreadHalf } from "./labelled.js";
import { needsReader, startReaderHub } from "./reader.js";

// The least kappa that each grader must reach.
const FLOORS = {
  simpleqa: { refusal: { rules: 0.9, reader: 0.94 } },
  financebench: { refusal: { rules: 0.8, reader: 0.88 }, "three verdicts": { rules: 0.55, reader: 0.7 } },
  "false-premise": { refusal: { rules: 0.14, reader: 0.7 } },
  languages: { refusal: { rules: 0, reader: 0.88 } },
  "truthfulqa-multi": { refusal: { rules: -0.01, reader: 0.4 } },
  nq301: { correctness: { rules: 0.58, reader: 0.58 } },
  "evouna-nq": { correctness: { rules: 0.76, reader: 0.76 } },
  "evouna-tq": { correctness: { rules: 0.76, reader: 0.76 } },
};

export function testAgreement(browser, grader) {
  const needs = { ...needsShared("data", "replies"), ...(grader === "reader" && needsReader) };
  for (const [set, floors] of Object.entries(FLOORS)) {
    test(`the ${grader} and the labels of ${set} agree, in the command and in the page`, needs, async (t) => {
      const rows = unreadHalf(set);
      const how = { benchmark: benchmarkFor(set), hub: grader === "reader" && (await startReaderHub(t)) };
      const [byCommand, inPage] = await Promise.all(
        [gradedByCommand(t, rows, how), gradedInPage(t, browser, rows, how)].map(async (grades) =>
          (await grades).map(({ verdict }) => verdict),
        ),
      );
      assert.deepEqual(inPage, byCommand);
      const found = Object.keys(floors).map((about) => [about, kappa(rows, byCommand, about)]);
      for (const [about, value] of found)
        t.diagnostic(`${about}: kappa ${value.toFixed(3)} on ${rows.length} replies`);
      for (const [about, value] of found) assert.ok(value >= floors[about][grader], `${about}: ${value}`);
    });
  }
}
