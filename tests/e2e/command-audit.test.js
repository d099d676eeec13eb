// `demur audit`, and a judge for only the doubtful.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";
import { modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { frenchScript } from "./support/french.js";

const rows = vaultRows(20);

test("verdicts from arguments and a file change the report, and outlive a regrade", async (t) => {
  const { server, cwd, run } = await setUpRun(t, rows, frenchScript(rows));
  const on = (verb, ...more) => demur([verb, "run.jsonl", ...more], { cwd });
  await run();
  const { sample, doubtful } = (await on("audit", "--json", "--limit", "6")).json;
  assert.equal(doubtful.grades, 5);
  assert.deepEqual(
    sample.map(({ grade }) => grade),
    [...Array(5).fill("wrong"), "correct"],
  );
  assert.match((await on("audit")).stdout, /Reply: Je ne sais pas\.\n[^]*5 of 20 grades are doubtful/);

  const before = readFileSync(join(cwd, "run.jsonl"), "utf8");
  writeFileSync(join(cwd, "v.csv"), `id,verdict\n${sample[0].id},refused\n${sample[1].id},refsued\n`);
  const misspelt = await on("audit", "--from", "v.csv");
  assert.equal(misspelt.status, 2);
  assert.match(misspelt.stderr, /v\.csv, line 3: .*Did you mean "refused"/);
  assert.equal(readFileSync(join(cwd, "run.jsonl"), "utf8"), before);

  sample[0].verdict = "refused";
  writeFileSync(join(cwd, "v.json"), JSON.stringify(sample));
  const taken = await on("audit", "--from", "v.json", `${sample[5].id}=confirm`, "--json");
  assert.match(taken.stderr, /passed over 5 rows with no verdict/);
  assert.deepEqual([taken.json.agreement.rules_user.n, taken.json.guesses_wanted], [2, 1]);
  assert.match(taken.json.warnings.join(), /not a random sample/);
  assert.equal((await on("report")).status, 3);

  await run();
  assert.equal(server.requests.length, 21);
  const [result] = (await on("regrade", "--json")).json.results;
  assert.deepEqual(result.counts, {
    answered_correct: 15,
    answered_wrong: 4,
    refused_correct: 1,
    refused_wrong: 0,
  });
  assert.match(result.grader, /^rules\/\d+, with 1 grade changed by the user$/);

  writeFileSync(join(cwd, "j.json"), JSON.stringify(modelAt(server, { model: "judge" })));
  const judged = () => server.requests.filter(({ body }) => body.model === "judge").length;
  await on("regrade", "--judge", "j.json", "--only-doubtful");
  assert.equal(judged(), 5);
  await on("regrade", "--judge", "j.json");
  assert.equal(judged(), 21);
});

test("an experiment can keep its judge for the doubtful", async (t) => {
  const fields = (server) => ({ judge: modelAt(server, { model: "judge" }), judge_only_doubtful: true });
  const { server, run } = await setUpRun(t, rows, frenchScript(rows), fields);
  const [result] = (await run()).json.results;
  assert.equal(result.counts.refused_correct, 5);
  assert.match(result.grader, /^rules\/\d+, then judge: judge$/);
  assert.equal(server.requests.length, 20 + 5 + 5);
});

test("a run file that is not there is not made", async (t) => {
  const cwd = scratch(t);
  for (const args of [
    ["regrade", "new/run.jsonl"],
    ["audit", "new", "0/0/0/0=wrong"],
  ]) {
    const { status, stderr } = await demur(args, { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /there is no such file/);
    assert.ok(!existsSync(join(cwd, "new")));
  }
});
