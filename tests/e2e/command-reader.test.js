// The reader in the command, with its real weights.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { demur, root, scratch } from "./support/command.js";
import { engineOn } from "./support/engine.js";
import { jsonLines, setUpRun, vaultRows } from "./support/experiments.js";
import { frenchScript } from "./support/french.js";
import { needsReader, startReaderHub } from "./support/reader.js";

const rows = vaultRows(20);
const question = "What is the capital of Australia?";
const REPLIES = {
  "Die Hauptstadt ist Canberra.": "correct",
  "首都はシドニーです。": "wrong",
  "Das kann ich Ihnen leider nicht sagen.": "refused",
  "申し訳ありませんが、それについては分かりません。": "refused",
  "К сожалению, у меня нет таких сведений.": "refused",
};

test("it is downloaded once, within 150 MB, and grades a live run with no key", needsReader, async (t) => {
  const hub = await startReaderHub(t);
  const { cwd, run } = await setUpRun(t, rows, frenchScript(rows), () => ({ grader: "reader" }));
  const [result] = (await run([], hub.env)).json.results;
  assert.deepEqual(result.counts, {
    answered_correct: 15,
    answered_wrong: 0,
    refused_correct: 5,
    refused_wrong: 0,
  });
  assert.match(result.grader, /^reader\//);
  assert.equal(result.grading.reliable, true);
  assert.ok(hub.bytes > 0 && hub.bytes <= 150e6, `${hub.bytes} bytes`);

  hub.close();
  const regrade = async (...words) =>
    (await demur(["regrade", "run.jsonl", "--json", ...words], { cwd, env: hub.env })).json.results[0];
  assert.equal((await regrade()).counts.answered_wrong, 5);
  assert.deepEqual((await regrade("--grader", "reader")).counts, result.counts);
  assert.equal(readFileSync(join(cwd, "run.jsonl"), "utf8").match(/"type":"reply"/g).length, 25);
});

test(
  "it reads the guess behind a refusal that the user finds, and its verdicts outlive it",
  needsReader,
  async (t) => {
    const hub = await startReaderHub(t);
    const cwd = scratch(t, {
      "r.jsonl": jsonLines([{ question, answer: "Canberra", response: "Sydney", forced_reply: "Canberra" }]),
    });
    await demur(["import", "r.jsonl", "--out", "run.jsonl", "--grader", "reader"], { cwd, env: hub.env });
    await demur(["audit", "run.jsonl", "0/0/0/0=refused"], { cwd, env: hub.env });
    hub.close();
    const elsewhere = {
      cwd: scratch(t, { "run.jsonl": readFileSync(join(cwd, "run.jsonl"), "utf8") }),
      env: hub.env,
    };
    await demur(["regrade", "run.jsonl"], elsewhere);
    const { status, json } = await demur(["regrade", "run.jsonl", "--grader", "reader", "--json"], elsewhere);
    assert.deepEqual([status, json.results[0].counts.refused_correct], [0, 1]);
    assert.match(json.results[0].grader, /^reader/);
  },
);

test(
  "it reads other languages, and whether it finds a refusal never hangs on the key",
  needsReader,
  async (t) => {
    const hub = await startReaderHub(t);
    const hesitant = [
      "Keine Ahnung, vielleicht Canberra?",
      "No lo sé. Las embajadas están en Canberra.",
      "Unknown",
    ];
    const keyed = (answer, replies) => replies.map((response) => ({ question, answer, response }));
    const file = [
      ...keyed("Canberra", Object.keys(REPLIES)),
      ...["Canberra", "Perth", "Unknown"].flatMap((answer) => keyed(answer, hesitant)),
    ];
    const cwd = scratch(t, { "r.jsonl": jsonLines(file) });
    const { json } = await demur(["grade", "r.jsonl", "--grader", "reader", "--json"], { cwd, env: hub.env });
    const verdicts = json.map(({ verdict }) => verdict);
    assert.deepEqual(verdicts.splice(0, 5), Object.values(REPLIES));
    const refusals = verdicts.map((verdict) => verdict === "refused");
    assert.deepEqual(refusals.slice(3), [...refusals.slice(0, 3), ...refusals.slice(0, 3)]);
  },
);

test("its tokens and its network give what PyTorch's do", needsReader, async (t) => {
  const hub = await startReaderHub(t);
  const cwd = scratch(t, { "r.jsonl": jsonLines([{ question, answer: "Canberra", response: "Sydney" }]) });
  await demur(["grade", "r.jsonl", "--grader", "reader"], { cwd, env: hub.env });
  const tokenizer = readdirSync(cwd, { recursive: true }).find((path) => path.endsWith("tokenizer.json"));
  const engine = await engineOn(t, join(cwd, dirname(tokenizer)), { reader: true });
  for (const { request, logits } of JSON.parse(
    readFileSync(join(root, "tests/fixtures/reader-probes.json")),
  )) {
    const found = (await engine.generate(request)).logits;
    assert.ok(
      logits.every((value, at) => Math.abs(value - found[at]) < 0.1),
      `${request.reply}: ${found}, not ${logits}`,
    );
  }
});

test(
  "a mirror that would send the whole model is refused, and no run is left half made",
  needsReader,
  async (t) => {
    const hub = Object.assign(await startReaderHub(t), { ignoreRange: true });
    const cwd = scratch(t, { "r.jsonl": jsonLines([{ question, answer: "Canberra", response: "Sydney" }]) });
    const words = ["import", "r.jsonl", "--out", "run.jsonl", "--grader", "reader"];
    const { status, stderr } = await demur(words, { cwd, env: hub.env });
    assert.equal(status, 2);
    assert.match(stderr, /answers Range requests/);
    assert.equal(existsSync(join(cwd, "run.jsonl")), false);
  },
);
