// Importing what Inspect, promptfoo and lm-evaluation-harness wrote. See fixtures/tools/make.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startChatServer } from "./support/chat-server.js";
import { demur, root, scratch } from "./support/command.js";
import { modelAt } from "./support/experiments.js";
import { ROWS, scripted, SYSTEM } from "./support/tools.js";

const FILES = {
  "inspect.eval": { model: "openai-api/local/m", truncated: 1, failed: 0, system: SYSTEM },
  "inspect.json": { model: "openai-api/local/m", truncated: 1, failed: 0, system: SYSTEM },
  "promptfoo.json": { model: "openai:chat:m", truncated: 1, failed: 1, system: SYSTEM },
  // It does not say that a reply was cut off, so that one reads as wrong.
  "lm-eval.jsonl": { model: "m", truncated: 0, failed: 0 },
};

for (const [name, { model, truncated, failed, system }] of Object.entries(FILES)) {
  test(`${name} is imported, and only its second pass is asked`, async (t) => {
    const server = await startChatServer(scripted);
    t.after(server.close);
    const cwd = scratch(t, { "m.json": modelAt(server) });
    const first = await demur(
      ["import", join(root, "tests/e2e/fixtures/tools", name), "--model", "m", "--out", "r.jsonl", "--json"],
      { cwd },
    );
    assert.deepEqual(
      [first.status, first.json?.results[0].missing_forced, first.json?.repeats],
      [3, 4, 1],
      first.stderr,
    );
    const [header, { item }] = readFileSync(join(cwd, "r.jsonl"), "utf8").split("\n", 2).map(JSON.parse);
    assert.match(item.columns.floor, /upper|lower/);
    if (system) assert.equal(header.experiment.prompts[0].system, system);

    const { json } = await demur(["second-pass", "r.jsonl", "m.json", "--json"], { cwd });
    assert.deepEqual(
      server.requests.map(({ user }) => user).sort(),
      ROWS.slice(0, 4).map(({ question }) => question),
    );
    const [result] = json.results;
    assert.deepEqual(result.counts, {
      answered_correct: 4,
      answered_wrong: 3 - truncated,
      refused_correct: 1,
      refused_wrong: 3,
    });
    assert.deepEqual(
      [result.model, result.excluded.truncated, result.excluded.failed, json.complete],
      [model, truncated, failed, failed === 0],
    );
  });
}

test("a tool's file reads the same with its keys in another order", async (t) => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  for (const name of ["inspect.json", "promptfoo.json", "lm-eval.jsonl"]) {
    const text = readFileSync(join(root, "tests/e2e/fixtures/tools", name), "utf8");
    const values = name.endsWith(".jsonl") ? text.trim().split("\n") : [text];
    const cwd = scratch(t, {
      "a.json": text,
      "b.json": values.map((value) => JSON.stringify(JSON.parse(value), reversed)).join("\n"),
    });
    const [a, b] = await Promise.all(
      ["a", "b"].map((file) => demur(["import", `${file}.json`, "--out", `${file}.run`, "--json"], { cwd })),
    );
    assert.equal(b.status, 3, b.stderr);
    assert.deepEqual(b.json.results[0].metrics, a.json.results[0].metrics);
  }
});
