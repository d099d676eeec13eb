// The `study` verb: presets, resuming, and reading several run files.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";

const experiment = (more) => ({
  version: 1,
  benchmark: "refusal-index",
  dataset: "starter",
  limit: 200,
  models: [{ provider: "simulated" }],
  ...more,
});

test("a preset that was cut short resumes to the same finding, which its file alone also gives", async (t) => {
  const cwd = scratch(t, { "e.json": experiment() });
  const preset = ["study", "prompts", "e.json", "--out", "run.jsonl", "--json"];
  const whole = await demur(preset, { cwd });
  assert.equal(whole.status, 0, whole.stderr);
  assert.deepEqual(
    whole.json.sweeps[0].results.map((result) => result.prompt),
    ["bold", "balanced", "careful", "cautious"],
  );

  const file = readFileSync(join(cwd, "run.jsonl"));
  writeFileSync(join(cwd, "run.jsonl"), file.subarray(0, Math.floor(0.7 * file.length)));
  const part = await demur(["study", "prompts", "run.jsonl"], { cwd });
  assert.equal(part.status, 3);
  assert.match(part.stdout, /^Prompt sweep \(SIMULATED[^]*A run is incomplete/);
  assert.deepEqual((await demur(preset, { cwd })).json, whole.json);
  assert.deepEqual((await demur(["study", "prompts", "run.jsonl", "--json"], { cwd })).json, whole.json);
});

test("models from separate runs are studied together, and a family can be named afterwards", async (t) => {
  const models = (family, ...indices) =>
    indices.map((index, i) => ({ provider: "simulated", model: `${index}`, index, family, billions: i + 1 }));
  const cwd = scratch(t, {
    "a.json": experiment({ models: models("Low", -0.4, -0.35) }),
    "unnamed.json": experiment({ models: models(undefined, 0.7, 0.65) }),
    "b.json": experiment({ models: models("High", 0.7, 0.65) }),
  });
  const alone = await demur(["study", "families", "a.json", "--out", "a.jsonl", "--json"], { cwd });
  assert.match(alone.json.reading, /cannot say.*4 models/);
  for (const name of ["unnamed.json", "b.json"])
    assert.equal((await demur(["run", name, "--out", "b.jsonl"], { cwd })).status, 0);
  const { json } = await demur(["study", "families", "a.jsonl", "b.jsonl", "--json"], { cwd });
  assert.deepEqual(
    json.results.map((result) => result.family),
    ["Low", "Low", "High", "High"],
  );
  assert.ok(json.family_effect.share > 0.9);
});

test("bad input names the way out", async (t) => {
  const cwd = scratch(t, { "e.json": experiment(), "flip.json": experiment({ benchmark: "evidence-flip" }) });
  for (const [words, message] of [
    [["promts"], /Did you mean "prompts"/],
    [["prompts"], /add --out/],
    [["prompts", "e.json"], /e.json.*add --out/],
    [["prompts", "flip.json", "--out", "run.jsonl"], /flip.json: .*this is EvidenceFlip/],
  ]) {
    const { status, stderr } = await demur(["study", ...words], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
