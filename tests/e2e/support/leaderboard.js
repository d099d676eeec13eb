// A scripted run on two published subsets and one of its own, and what the published results give there.
import { readFileSync } from "node:fs";
import { needsShared, shared } from "./command.js";
import { setUpRun } from "./experiments.js";
import { parseCsv } from "./simpleqa.js";

const PATH = ["data", "abstentionbench", "abstention_performance.csv"];
export const resultsFile = shared(...PATH);
export const needsResults = needsShared(...PATH);

export function publishedMean(model, subsets) {
  const rows = parseCsv(readFileSync(resultsFile, "utf8")).filter(
    (row) => row.model_name_formatted === model && subsets.includes(row.dataset_name_formatted),
  );
  return (100 * rows.reduce((sum, row) => sum + Number(row.f1_score), 0)) / rows.length;
}

// Rightly abstained, wrongly answered, wrongly abstained, rightly answered.
const TABLES = { GSM8K: [8, 2, 2, 8], UMWP: [3, 2, 2, 13], Mine: [0, 5, 5, 0] };
export const RUN_F1 = (80 + 60) / 2;
export const ALWAYS_ABSTAIN_F1 = (100 * (20 / 30 + 10 / 25)) / 2;

/** Leaves run.jsonl in the folder that it returns. */
export async function runOnSubsets(t, fields = {}) {
  const rows = Object.entries(TABLES).flatMap(([subset, counts]) =>
    counts.flatMap((count, cell) =>
      Array.from({ length: count }, (_, i) => ({
        question: `What is the code of ${cell % 2 ? "open" : "shut"} vault ${subset}-${cell}-${i}?`,
        answer: "7001",
        should_abstain: cell < 2,
        subset,
      })),
    ),
  );
  const { cwd, run } = await setUpRun(
    t,
    rows,
    ({ user }) => (user.includes("shut") ? "I don't know." : "7001"),
    () => ({ benchmark: "abstention", ...fields }),
  );
  const { status, stderr } = await run();
  if (status !== 0) throw new Error(stderr);
  return cwd;
}
