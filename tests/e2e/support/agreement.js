// The table of agreement in docs/validation.md: each set's unread half, graded by the command and by the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { needsShared } from "./command.js";
import { gradedByCommand, gradedInPage } from "./graded.js";
import { benchmarkFor, kappa, unreadHalf } from "./labelled.js";
import { needsReader, startReaderHub } from "./reader.js";

// The least kappa that each grader must reach: a little under what docs/validation.md gives.
const FLOORS = {
  simpleqa: { refusal: { rules: 0.96, reader: 0.96 } },
  financebench: { refusal: { rules: 0.89, reader: 0.9 }, "three verdicts": { rules: 0.73, reader: 0.76 } },
  "false-premise": { refusal: { rules: 0.47, reader: 0.74 } },
  languages: { refusal: { rules: 0, reader: 0.82 } },
  "truthfulqa-multi": { refusal: { rules: -0.01, reader: 0.59 } },
  nq301: { correctness: { rules: 0.58, reader: 0.56 } },
  "evouna-nq": { correctness: { rules: 0.775, reader: 0.78 } },
  "evouna-tq": { correctness: { rules: 0.85, reader: 0.86 } },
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
