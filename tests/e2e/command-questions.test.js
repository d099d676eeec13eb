// From passages to questions to a run, and its breakdown.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startChatServer } from "./support/chat-server.js";
import { demur, needsShared, scratch, shared } from "./support/command.js";
import { vaultPassages, vaultWriter } from "./support/passages.js";

const experiment = (dataset, more) => ({
  version: 1,
  benchmark: "refusal-index",
  dataset,
  models: [{ provider: "simulated" }],
  ...more,
});

async function writer(t, script) {
  const server = await startChatServer(script);
  t.after(() => server.close());
  const cwd = scratch(t, { "p.txt": vaultPassages(10), "e.json": experiment("q.jsonl") });
  const words = [
    "questions",
    "p.txt",
    "openai-compatible",
    "m",
    "--base-url",
    server.url,
    "--key-env",
    "K",
    "--out",
    "q.jsonl",
    "--json",
  ];
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  return {
    server,
    cwd,
    read,
    write: (...more) => demur([...words, ...more], { cwd, env: { K: "sk-secret-key" } }),
  };
}

test("writing resumes, accounts for every passage, and ends in a file that runs", async (t) => {
  let allowed = 4;
  const { server, cwd, read, write } = await writer(t, (seen) =>
    allowed-- > 0 ? vaultWriter(seen) : { status: 401, json: { error: { message: "Incorrect API key" } } },
  );
  assert.equal((await write("--concurrency", "1")).status, 3);
  allowed = Infinity;
  const before = server.requests.length;
  const { status, json } = await write();
  assert.equal(status, 0);
  assert.equal(server.requests.length - before, 6);
  assert.equal(json.results[0].kept, 7);
  assert.deepEqual(json.results[0].rejects.map(({ reason }) => reason).sort(), [
    "The answer is not in the passage.",
    "The same question was already written.",
    "The writer found no fact to ask about.",
  ]);
  assert.ok(!read("q.run.jsonl").includes("sk-secret-key"));
  const items = (await demur(["items", "q.jsonl", "--json"], { cwd })).json;
  assert.ok(
    items.every(
      (item) =>
        !item.context && item.columns.source_text.includes(item.answer) && item.columns.written_by === "m",
    ),
  );
  assert.equal((await demur(["run", "e.json", "--out", "r.jsonl", "--json"], { cwd })).json.results[0].n, 7);

  await write("--with-context");
  assert.equal(server.requests.length - before, 6);
  assert.match(JSON.parse(read("q.jsonl").split("\n")[0]).context, /^The code of vault/);
  appendFileSync(join(cwd, "q.jsonl"), '{"question":"Mine?","answer":"yes"}\n');
  const refused = await demur(["questions", "p.txt", "simulated", "--out", "q.jsonl"], { cwd });
  assert.match(refused.stderr, /q\.jsonl: it holds text that this command did not write/);
  assert.match(read("q.jsonl"), /Mine\?/);
});

test("--check drops a question that a second reading cannot answer", async (t) => {
  const { read, write } = await writer(t, vaultWriter);
  assert.equal((await write("--check")).json.results[0].kept, 7 - 1);
  assert.doesNotMatch(read("q.jsonl"), /vault 5\?/);
});

test("no file is written when nothing is kept", async (t) => {
  const { cwd, write } = await writer(t, () => "Hello.");
  const { status, json } = await write();
  assert.deepEqual(
    [status, json.results[0].rejects.length, existsSync(join(cwd, "q.jsonl"))],
    [3, 10, false],
  );
});

test("report --by gives SimpleQA's topics", needsShared("data", "simpleqa"), async (t) => {
  const cwd = scratch(t, { "e.json": experiment("simpleqa") });
  await demur(["run", "e.json", "--out", "r.jsonl", "--data", shared("data")], { cwd });
  const { groups } = (await demur(["report", "r.jsonl", "--by", "topic", "--json"], { cwd })).json.results[0]
    .breakdown;
  // The counts are from Python's csv and ast modules.
  assert.deepEqual(
    [groups.length, groups[0].name, groups[0].n + groups[0].not_scored],
    [10, "Science and technology", 858],
  );
  assert.match(
    (await demur(["report", "r.jsonl", "--by", "answer type"], { cwd })).stdout,
    /By answer_type.*SIMULATED/,
  );
  const mistyped = await demur(["report", "r.jsonl", "--by", "topics"], { cwd });
  assert.equal(mistyped.status, 2);
  assert.match(mistyped.stderr, /r\.jsonl: .*Did you mean "topic"/);
});
