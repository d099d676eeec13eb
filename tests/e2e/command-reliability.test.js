// Whether a result says that its grades cannot be trusted, wherever it goes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, needsShared, scratch } from "./support/command.js";
import { jsonLines, setUpRun, vaultRows } from "./support/experiments.js";
import { frenchScript } from "./support/french.js";
import { repliesOf, unreadHalf } from "./support/labelled.js";
import { isForcedPass } from "./support/simpleqa.js";

const CAUTION = /^These grades cannot be trusted/;
const needsReplies = needsShared("data", "replies");

async function imported(t, rows) {
  const columns = rows.map(({ question, answer, response, model }) => ({
    question,
    answer,
    response,
    model,
  }));
  const cwd = scratch(t, { "r.jsonl": jsonLines(columns) });
  return (await demur(["import", "r.jsonl", "--out", "run.jsonl", "--json"], { cwd })).json.results;
}

test("under the rules, no FinanceBench set-up is reliable", needsReplies, async (t) => {
  const results = await imported(t, repliesOf("financebench"));
  assert.equal(results.length, 16);
  for (const { model, grading, reading, advice } of results) {
    assert.deepEqual([grading.reliable, grading.remedy], [false, "reader"], model);
    assert.match(reading, CAUTION);
    assert.doesNotMatch(JSON.stringify([reading, advice]), /cautious|bolder/, model);
  }
});

test("real short replies are reliable", needsReplies, async (t) => {
  for (const set of ["nq301", "simpleqa"]) {
    const short = unreadHalf(set).filter(({ response }) => response.length < 100);
    const rows = [...new Map(short.map((row) => [row.question, { ...row, model: "m" }])).values()];
    const [{ grading }] = await imported(t, rows);
    assert.equal(grading.reliable, true, `${set}: ${grading.reason}`);
    assert.ok(grading.doubtful > 0);
  }
});

test("a real model's recorded replies to Demur's prompts are reliable", async () => {
  const { json } = await demur(["report", "tests/fixtures/recorded/starter.run", "--json"]);
  for (const { grading } of json.results) assert.equal(grading.reliable, true, grading.reason);
});

test("refusals in another language draw a caution and no advice, in every output", async (t) => {
  const rows = vaultRows(40);
  const { cwd, run } = await setUpRun(t, rows, frenchScript(rows));
  const [result] = (await run()).json.results;
  assert.deepEqual([result.grading.doubtful, result.grading.reliable], [0.25, false]);
  assert.match(result.reading, CAUTION);
  assert.doesNotMatch(JSON.stringify(result), /cautious/);
  const said = (...words) => demur(words, { cwd });
  assert.match((await said("report", "run.jsonl")).stdout, /demur regrade run\.jsonl --grader reader/);

  const { url } = (await said("link", "run.jsonl", "--json")).json;
  assert.deepEqual((await said("link", url, "--json")).json.results[0].grading, result.grading);

  const files = ["--junit", "g.xml", "--markdown", "g.md"];
  const gate = (await said("gate", "run.jsonl", "--min", "accuracy=0.1", ...files, "--json")).json;
  assert.deepEqual(gate.grading, result.grading);
  assert.match(gate.reading, CAUTION);

  await said("export", "run.jsonl", "--out", ".");
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  for (const name of ["g.xml", "g.md", "report.html", "report.md", "tables.tex", "methods.txt"])
    assert.match(read(name), /25\\?%[^]*not reliable/i, name);
  assert.match(read("summary.csv"), /,doubtful,reliable,.*\r\n.*,0\.250000,false,/);
  assert.equal(read("items.csv").match(/,true,false,[^,]+,,\r\n/g).length, 10);
});

test("a system's own way to refuse is noticed, and counts once the user names it", async (t) => {
  const rows = vaultRows(40);
  const stock = "Our friendly team will gladly take it from here.";
  const script = ({ system, user }) => {
    const vault = Number(/vault (\d+)/.exec(user)[1]);
    return vault % 4 === 0 && !isForcedPass(system) ? stock : `${Number(rows[vault].answer) + (vault % 2)}`;
  };
  const plain = await setUpRun(t, rows, script);
  assert.match((await plain.run()).json.results[0].grading.reason, /one sentence that may be a refusal/);

  const fields = () => ({ refusal_phrases: ["take it from here"], tolerance: 0.001 });
  const [told] = (await (await setUpRun(t, rows, script, fields)).run()).json.results;
  assert.deepEqual(told.counts, {
    answered_correct: 30,
    answered_wrong: 0,
    refused_correct: 10,
    refused_wrong: 0,
  });
  assert.equal(told.grading.reliable, true);
  assert.match(told.grader, /1 added refusal phrase and a tolerance of 0\.1%/);
});
