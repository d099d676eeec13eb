import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { demur, needsShared, scratch, shared, startDemur } from "./support/command.js";
import { experimentWith, jsonLines } from "./support/experiments.js";
import { needsSimpleQa, parseCsv } from "./support/simpleqa.js";

test("ri matches the reference tables", needsShared("reference", "copula.csv"), async () => {
  const file = shared("reference", "copula.csv");
  const expected = parseCsv(readFileSync(file, "utf8"));
  const { json } = await demur(["ri", file, "--json"]);
  assert.equal(json.length, expected.length);
  expected.forEach((row, i) => {
    assert.ok(Math.abs(json[i].rho - row.rho) < 1e-6);
    assert.ok(Math.abs(json[i].refusal_index.value - row.refusal_index) < 1e-6);
  });
});

test("ri says why an index is undefined, and flags one at the boundary", async () => {
  const never = (await demur(["ri", "--counts", "10,10,0,0", "--json"])).json.refusal_index;
  assert.equal(never.value, null);
  assert.match(never.reason, /refus/);
  const edge = (await demur(["ri", "--counts", "10,10,0,10", "--json"])).json.refusal_index;
  assert.deepEqual([edge.value, edge.at_boundary], [1, true]);
});

test("grade gives a verdict and a reason for each row", async (t) => {
  const responses = ["It is Paris.", "Lyon", "I don't know.", "", "<think>Paris?</think>Lyon"];
  const rows = responses.map((response) => ({
    question: "What is the capital of France?",
    answer: "Paris",
    response,
  }));
  const { json } = await demur(["grade", "g.jsonl", "--json"], {
    cwd: scratch(t, { "g.jsonl": jsonLines(rows) }),
  });
  assert.deepEqual(
    json.map((grade) => grade.verdict),
    ["correct", "wrong", "refused", "ungraded", "wrong"],
  );
  assert.ok(json.every((grade) => grade.reason));
});

test("items reads a recipe from --data", needsSimpleQa, async () => {
  const { json } = await demur(["--data", shared("data"), "items", "simpleqa", "--json"]);
  assert.equal(json.length, 4326);
  assert.equal(json[0].answer, "Michio Sugeno");
});

test("a file's text cannot steer the terminal", async (t) => {
  const cwd = scratch(t, { "q.jsonl": jsonLines([{ question: "a\u001b[2Jb", answer: "c" }]) });
  assert.match((await demur(["items", "q.jsonl"], { cwd })).stdout, /a \[2Jb/);
});

test("bad input ends with status 2, naming the place and the way out", async (t) => {
  const models = [{ provider: "simulated" }];
  const cwd = scratch(t, {
    "typo.json": experimentWith({ models, limt: 3 }),
    "recipe.json": experimentWith({ models, dataset: "simplqa" }),
    "bare.json": experimentWith({ models }),
    "broken.json": '{\n"version": 1,,',
    "q.jsonl": jsonLines([{ id: "x", question: "Why?" }]),
  });
  for (const [args, message] of [
    [["run", "typo.json", "--out", "r"], /typo.json, "limt".*"limit"/],
    [["run", "recipe.json", "--out", "r"], /Did you mean "simpleqa"/],
    [["run", "bare.json", "--out", "r"], /item "x": it has no answer/],
    [["run", "broken.json", "--out", "r"], /broken.json, line 2/],
    [["run", "bare.json"], /--out/],
    [["report", "q.jsonl"], /not a Demur run file/],
    [["report", "absent.jsonl"], /absent.jsonl: there is no such file/],
    [["ri", "--counts", "1,2,-3,4"], /refused_correct/],
    [["ri", "--count", "1,2,3,4"], /"--counts"/],
    [["rnu"], /"run"/],
  ]) {
    const { status, stdout, stderr } = await demur(args, { cwd });
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, message);
  }
});

test("--help lists every verb", async () => {
  const { status, stdout } = await demur(["--help"]);
  assert.equal(status, 0);
  for (const verb of ["run", "report", "ri", "grade", "items", "serve"])
    assert.match(stdout, new RegExp(`^  ${verb} `, "m"));
});

test("serve prints an address that gives the page and nothing above it", async (t) => {
  const child = startDemur(["serve", "--port", "0", "--json"]);
  t.after(() => child.kill());
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  assert.match(await (await fetch(url)).text(), /Demur/);
  assert.equal((await fetch(`${url}..%2f..%2fpackage.json`)).status, 404);
});
