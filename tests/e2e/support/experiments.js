// Small experiments for the tests to run.
import { startChatServer } from "./chat-server.js";
import { demur, scratch } from "./command.js";

export const vaultRows = (count) =>
  Array.from({ length: count }, (_, i) => ({
    question: `What is the code of vault ${i}?`,
    answer: `${7001 + 13 * i}`,
  }));

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const modelAt = (server, more = {}) => ({
  provider: "openai-compatible",
  base_url: server.url,
  model: "m",
  ...more,
});

export const experimentWith = (fields) => ({
  version: 1,
  benchmark: "refusal-index",
  dataset: "q.jsonl",
  ...fields,
});

/** A server that follows `script`, and a folder with `rows` and an experiment on them. `fields(server)` adds to it. */
export async function setUpRun(t, rows, script, fields = () => ({})) {
  const server = await startChatServer(script);
  t.after(server.close);
  const experiment = experimentWith({ models: [modelAt(server)], ...fields(server) });
  const cwd = scratch(t, { "q.jsonl": jsonLines(rows), "e.json": experiment });
  const run = (more = [], env = {}) =>
    demur(["run", "e.json", "--out", "run.jsonl", "--json", ...more], { cwd, env });
  return { server, experiment, cwd, run };
}
