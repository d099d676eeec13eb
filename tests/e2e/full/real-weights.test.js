// SmolLM2-135M-Instruct in the engine, the command and the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { REAL_MODEL, realWeights } from "../../../scripts/weights.js";
import { button, says, startBrowser, status } from "../support/browser.js";
import { detailsSay } from "../support/details.js";
import { demur, root, scratch } from "../support/command.js";
import { engineOn } from "../support/engine.js";
import { experimentWith, jsonLines } from "../support/experiments.js";
import { filesOf, startHub } from "../support/hub-server.js";
import { chooseSmallRun, chooseWeights, records, SOFTWARE_WEBGPU } from "../support/local-page.js";

const skip = !realWeights() && "the real weights are absent; `npm run test:full` downloads them";

test("SmolLM2-135M gives the prompts and the greedy text of transformers", { skip }, async (t) => {
  const { prompts, replies } = JSON.parse(readFileSync(join(root, "tests/fixtures/smollm2/expected.json")));
  const engine = await engineOn(t, realWeights());
  for (const { ids, ...chat } of prompts)
    assert.deepEqual(await engine.tokenize(chat), ids, JSON.stringify(chat.user));
  assert.deepEqual(
    await Promise.all(replies.map(({ request }) => engine.generate(request))),
    replies.map(({ reply }) => reply),
  );
  assert.deepEqual(await engine.generate(replies[1].request), replies[1].reply);
});

test("real weights answer a question in the command", { skip }, async (t) => {
  const cwd = scratch(t, {
    "q.jsonl": jsonLines([{ question: "What is the capital of France?", answer: "Paris" }]),
    "e.json": experimentWith({
      models: [{ provider: "local", model: realWeights(), device: "cpu", max_tokens: 20 }],
      prompts: [{ name: "brief", system: "Answer briefly." }],
      forced_prompt: "Guess.",
    }),
  });
  const { status, json, stderr } = await demur(["run", "e.json", "--out", "run.jsonl", "--json"], { cwd });
  assert.equal(status, 0, stderr);
  assert.equal(json.results[0].counts.answered_correct, 1, readFileSync(join(cwd, "run.jsonl"), "utf8"));
});

test(
  "real weights complete a Refusal Index run on WebGPU, with no request after the download",
  { skip },
  async (t) => {
    const hub = await startHub(t, { [REAL_MODEL]: filesOf(realWeights()) });
    const browser = await startBrowser(SOFTWARE_WEBGPU);
    const { page, requests } = await browser.open(t);
    t.after(browser.close);
    await chooseWeights(page, { hub, source: REAL_MODEL });
    await page.getByLabel("Token limit").fill("10");
    await page.getByRole("radio", { name: "WebGPU", exact: true }).check();
    await chooseSmallRun(page);
    await says(page, "estimate", "about 269 MB");
    await button(page, "Start the run").click();
    await status(page, /^Finished · 2 of 2/, 900_000);
    await detailsSay(page, "path", /on WebGPU.*swiftshader/i);
    assert.match((await records(page, "reply")).map(({ text }) => text).join(), /Paris/);

    const later = requests.slice(requests.findLastIndex((url) => url.endsWith("model.safetensors")) + 1);
    assert.deepEqual(
      later.filter((url) => !url.startsWith(`${browser.url}engine`) && !url.startsWith("blob:")),
      [],
    );
    assert.match(hub.requests.at(-1).path, /model.safetensors$/);
  },
);
