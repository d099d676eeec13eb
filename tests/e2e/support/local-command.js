// Running a local model with the command, from a hub on loopback.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { demur, scratch } from "./command.js";
import { experimentWith, jsonLines, vaultRows } from "./experiments.js";
import { commitOf, filesOf, startHub, tinyModel } from "./hub-server.js";

export const ID = "tiny/model";
export const BRIEF = { prompts: [{ name: "brief", system: "Answer briefly." }], forced_prompt: "Guess." };
export const local = (more = {}) => ({ provider: "local", model: ID, device: "cpu", max_tokens: 4, ...more });
export const ofWeights = (hub) => hub.requests.filter(({ path }) => /\.(safetensors|gguf)$/.test(path));

export async function setUp(
  t,
  { family = "qwen3", files = filesOf(tinyModel(family)), options, rows = vaultRows(3) } = {},
) {
  const hub = await startHub(t, { [ID]: files }, options);
  const cwd = scratch(t, { "q.jsonl": jsonLines(rows) });
  const command = (args, env) => demur(args, { cwd, env: { HF_ENDPOINT: hub.url, HF_TOKEN: "", ...env } });
  function run(fields = {}, { out = "run.jsonl", env, more = [] } = {}) {
    writeFileSync(
      join(cwd, "e.json"),
      JSON.stringify(experimentWith({ models: [local()], ...BRIEF, ...fields })),
    );
    return command(["run", "e.json", "--out", out, "--json", ...more], env);
  }
  const records = (type, out = "run.jsonl") =>
    readFileSync(join(cwd, out), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((record) => record.type === type);
  const stored = (name) => join(cwd, ".demur-cache/demur/models", ID, commitOf(files), name);
  return { files, hub, cwd, command, run, records, stored };
}
