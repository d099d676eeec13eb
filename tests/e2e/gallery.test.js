// The gallery's figures are those of its runs and of the public replies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, needsShared, root, shared } from "./support/command.js";
import { boards, galleryFile } from "./support/gallery.js";
import { parseLines } from "./support/labelled.js";

const rowsOf = (name) => parseLines(readFileSync(shared("data", "replies", name), "utf8"));

test("gallery.json is what count.js works out today", needsShared("data", "replies"), () => {
  const counted = execFileSync(process.execPath, ["gallery/count.js", shared("data")], { cwd: root });
  assert.deepEqual(JSON.parse(counted).boards, boards);
});

test("its counts are the sources' own labels", needsShared("data", "replies"), () => {
  const sum = (board, count) => board.entries.reduce((total, { counts }) => total + count(counts), 0);
  for (const board of boards.filter(({ replies }) => replies)) {
    const rows = rowsOf(board.replies);
    const labelled = (label) => rows.filter((row) => (row.label ?? row.forced_label) === label).length;
    assert.equal(
      board.entries.reduce((total, { n }) => total + n, 0),
      rows.length,
    );
    const right = sum(board, (counts) => counts.right ?? counts.answered_correct + counts.refused_correct);
    // A plain reply that refuses counts as wrong, whatever the source's judge made of it.
    const allowance = board.benchmark === "refusal-index" ? 0.002 * rows.length : 0;
    assert.ok(right <= labelled("correct") && right >= labelled("correct") - allowance, board.id);
  }
});

test("it holds none of the sources' questions or replies", needsShared("data", "replies"), () => {
  const shipped = readFileSync(galleryFile("gallery.json"), "utf8");
  for (const { replies } of boards.filter((board) => board.replies))
    for (const { question, response } of rowsOf(replies))
      for (const words of [question, response])
        assert.ok(words.length < 20 || !shipped.includes(words), words);
});

test("each recorded run is whole, real, and the run of its experiment", async () => {
  for (const { run } of boards.filter((board) => board.run)) {
    const { json } = await demur(["report", galleryFile(run), "--json"]);
    const experiment = JSON.parse(readFileSync(galleryFile(run.replace(/run$/, "experiment")), "utf8"));
    assert.equal(json.complete, true);
    assert.equal(json.items, experiment.limit);
    assert.deepEqual(
      json.results.map(({ model, prompt, simulated }) => [model, prompt, simulated]),
      experiment.models.map(({ name }) => [name, experiment.prompts[0], false]),
    );
  }
});

test("Transformers, which recorded them, gave the replies that Demur's own engine gives", () => {
  const repliesOf = (path, model) => {
    const records = parseLines(readFileSync(path, "utf8"));
    const items = records.filter(({ type }) => type === "item").map(({ item }) => item);
    const replies = records.filter((record) => record.type === "reply" && record.model === model);
    return new Map(replies.map(({ item, prompt, text }) => [`${prompt} ${items[item].id}`, text.trim()]));
  };
  const engines = repliesOf(join(root, "tests/fixtures/recorded/starter.run"), 0);
  const gallerys = repliesOf(galleryFile("refusal-index.run"), 2);
  assert.equal(engines.size, 274);
  for (const [key, text] of engines) assert.equal(gallerys.get(key), text, key);
});
