// Files as other people's tools write them, and the command's own files when something goes wrong.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, openSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, needs, needsShared, root, scratch, shared } from "./support/command.js";
import { experimentWith, jsonLines, setUpRun, vaultRows } from "./support/experiments.js";
import { parseLines } from "./support/labelled.js";
import { assertFitsSchemas } from "./support/schemas.js";

const failing = (name) => shared("failing", name);
const withShared = needsShared("failing");
const importInto = (cwd, path, ...more) =>
  demur(["import", path, "--out", "run.jsonl", "--json", ...more], { cwd });
const verdictsIn = async (cwd) =>
  parseLines(readFileSync(join(cwd, "run.jsonl"), "utf8"))
    .filter((record) => record.type === "grade")
    .map(({ verdict }) => verdict)
    .join(" ");
const replies = vaultRows(40).map((row, i) => ({ ...row, reply: i % 4 ? row.answer : "1" }));

const VERDICTS = {
  "reasoning-markers.jsonl": "refused refused refused refused",
  "promptfoo-thinking.json": "refused wrong",
  "refusal-as-reference.csv": "refused refused correct",
  "half-a-character.jsonl": "correct correct",
  "samples_worked-solution.jsonl": "correct correct",
  "inspect-same-stem.json": "correct correct correct wrong",
  "ragas.csv": "correct",
  "keyed-by-id.json": "correct wrong",
};
for (const [name, verdicts] of Object.entries(VERDICTS)) {
  test(`${name} imports as ${verdicts}`, withShared, async (t) => {
    const cwd = scratch(t);
    await importInto(cwd, failing(name), ...(name.startsWith("samples") ? ["--model", "m"] : []));
    assert.deepEqual((await verdictsIn(cwd)).split(" ").sort(), verdicts.split(" ").sort());
  });
}

test("the other shared files give what their table says", withShared, async (t) => {
  const json = async (verb, name) => (await demur([verb, failing(name), "--json"])).json;
  const imported = async (name, ...more) => (await importInto(scratch(t), failing(name), ...more)).json;
  assert.deepEqual(
    (await json("grade", "grades.jsonl")).map(({ verdict }) => verdict),
    parseLines(readFileSync(failing("grades.jsonl"), "utf8")).map(({ want }) => want),
  );
  assert.equal((await json("items", "chat-input.jsonl"))[0].question, "Which city hosted the fair?");
  assert.deepEqual((await json("items", "numbered-answers.csv"))[0].answer, ["Lisbon", "Lisboa"]);
  assert.match((await demur(["ri", failing("counts-with-total.csv")])).stdout, /gamma.*\n *Total +9,326/);
  assert.deepEqual(
    (await imported("own-contexts.csv")).results.map(({ n }) => n),
    [4, 4],
  );
  const flip = await imported("constrained-channel.jsonl", "--benchmark", "evidence-flip");
  assert.equal(flip.results[0].confusion.answer.answer, 1);
  assert.match((await imported("refusal-as-reference.csv")).notes[0].text, /a refusal for 2 questions/);
});

test("each word for a missing value reads as an empty cell", withShared, async (t) => {
  const resultWith = async (word) => {
    const cwd = scratch(t, {
      "f.csv": readFileSync(failing("missing-as-NA.csv"), "utf8").replaceAll("NA", word),
    });
    const [{ n, counts, metrics }] = (await importInto(cwd, "f.csv")).json.results;
    return { n, counts, metrics };
  };
  const empty = await resultWith("");
  assert.equal(empty.metrics.refusal_index.value, null);
  for (const word of ["NA", "nan", "None", "NULL", "#N/A"])
    assert.deepEqual(await resultWith(word), empty, word);
});

test("a note on rows left aside stays in the run and its exports", async (t) => {
  const cwd = scratch(t, { "f.csv": "question,answer,reply\nA?,1,1\nPrivate question\nB?,2,2\n" });
  assert.match((await importInto(cwd, "f.csv")).stderr, /line 3[^]*--skip-unusable-rows/);
  const { json } = await importInto(cwd, "f.csv", "--skip-unusable-rows");
  assertFitsSchemas(json, readFileSync(join(cwd, "run.jsonl"), "utf8"));
  const [{ text }] = (await demur(["report", "run.jsonl", "--json"], { cwd })).json.notes;
  assert.match(text, /1 of the 3 rows/);
  for (const format of ["html", "markdown", "methods"]) {
    const { stdout } = await demur(["export", "run.jsonl", "--format", format], { cwd });
    assert.ok(stdout.includes(text.slice(0, 27)), format);
  }
});

test("no output overwrites an input or a run, under any name", async (t) => {
  const cwd = scratch(t, { "f.jsonl": jsonLines(replies) });
  await importInto(cwd, "f.jsonl");
  symlinkSync("run.jsonl", join(cwd, "alias"));
  const contents = () => ["run.jsonl", "f.jsonl"].map((name) => readFileSync(join(cwd, name), "utf8"));
  const before = contents();
  for (const command of [
    "gate run.jsonl --min accuracy=0.1 --junit run.jsonl",
    "export run.jsonl --format html --out ./alias",
    "import f.jsonl --out f.jsonl",
  ]) {
    const { status, stderr } = await demur(command.split(" "), { cwd });
    assert.equal(status, 2, command);
    assert.match(stderr, /would overwrite|already exists/);
  }
  assert.deepEqual(contents(), before);
});

test("a failed write to stdout is an error", needs(existsSync("/dev/full"), "no /dev/full"), async (t) => {
  const cwd = scratch(t, { "f.jsonl": jsonLines(replies) });
  const command = [join(root, "web/node/demur.js"), "items", "f.jsonl", "--json"];
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd, stdio, encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /could not be written.*no space/);
});

test("a run may come through a pipe", async (t) => {
  const cwd = scratch(t, {
    "e.json": experimentWith({ dataset: "starter", limit: 200, models: [{ provider: "simulated" }] }),
  });
  await demur(["run", "e.json", "--out", "run.jsonl"], { cwd });
  for (const verb of ["report", "plan", "link"]) {
    const command = [process.execPath, join(root, "web/node/demur.js"), verb];
    const piped = spawnSync("bash", ["-c", '"$@" <(cat run.jsonl) --json', "-", ...command], {
      cwd,
      encoding: "utf8",
    });
    assert.equal(piped.status, 0, piped.stderr);
    assert.deepEqual(JSON.parse(piped.stdout), (await demur([verb, "run.jsonl", "--json"], { cwd })).json);
  }
});

test("a killed import can be repeated, and a finished one is not replaced", async (t) => {
  const cwd = scratch(t, { "f.jsonl": jsonLines(replies) });
  const first = await importInto(cwd, "f.jsonl");
  const path = join(cwd, "run.jsonl");
  const whole = readFileSync(path, "utf8");
  for (const size of [0, 30, whole.length >> 1, whole.length - 9]) {
    truncateSync(path, size);
    assert.equal((await importInto(cwd, "f.jsonl")).stdout, first.stdout);
    assert.equal(readFileSync(path, "utf8"), whole);
  }
  assert.match((await importInto(cwd, "f.jsonl")).stderr, /already exists/);
});

test("a file past a limit is refused with that limit", async (t) => {
  const cwd = scratch(t, {
    "big.csv": "question,answer\n",
    "deep.json": "[".repeat(5000) + "]".repeat(5000),
  });
  // More than the command could hold, so only its size can have been looked at.
  truncateSync(join(cwd, "big.csv"), 6e9);
  assert.match((await demur(["items", "big.csv"], { cwd })).stderr, /big\.csv.*500 MB/);
  assert.match((await demur(["items", "deep.json"], { cwd })).stderr, /nest.*\d/);
});

test("control characters from a file or a server never reach the terminal", async (t) => {
  const noise = "\u001b]0;title\u0007\u009b2J";
  const refuses = () => ({ status: 401, json: { error: { message: `bad ${noise} key` } } });
  const { cwd } = await setUpRun(t, [{ question: `Why ${noise}?`, answer: "1" }], refuses);
  writeFileSync(join(cwd, "r.jsonl"), jsonLines([{ ...replies[0], model: noise }]));
  for (const command of ["run e.json --out a", "import r.jsonl --out b", "items q.jsonl"]) {
    const { stdout, stderr } = await demur(command.split(" "), { cwd });
    assert.match(stdout + stderr, /title/, command);
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]/u, command);
  }
});
