// The studies in the page, on simulated models.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, giveFile, node, saveRun, sharedBrowser, status, unfold } from "./support/browser.js";
import { demur, scratch } from "./support/command.js";

const browser = await sharedBrowser();

test("a preset leads to its study, reads as it does in the command, and takes further runs", async (t) => {
  const { page } = await browser.open(t);
  await unfold(page, "more");
  await node(page, "study-preset").selectOption("prompts");
  await node(page, "study-design").filter({ hasText: "1 simulated model under 4 prompts" }).waitFor();
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  await button(page, "Read the study").click();

  const models = [0, 0.3, 0.7].map((index) => ({ provider: "simulated", model: `m${index}`, index }));
  const cwd = scratch(t, {
    "page.jsonl": await saveRun(page),
    "more.json": { version: 1, benchmark: "refusal-index", dataset: "starter", limit: 500, models },
  });
  const readingOf = async (...words) => (await demur(["study", ...words, "--json"], { cwd })).json.reading;
  assert.equal(await node(page, "study").textContent(), await readingOf("prompts", "page.jsonl"));
  assert.match(await node(page, "study/chart/0").textContent(), /bold.*balanced.*careful.*cautious/);

  await node(page, "study-in-view").selectOption("families");
  await node(page, "study").filter({ hasText: "cannot say" }).waitFor();
  await demur(["run", "more.json", "--out", "more.jsonl"], { cwd });
  await giveFile(page, "Add a run file", "more.jsonl", readFileSync(join(cwd, "more.jsonl")));
  await node(page, "study").filter({ hasText: "Across 4 models" }).waitFor();
  assert.equal(
    await node(page, "study").textContent(),
    await readingOf("families", "page.jsonl", "more.jsonl"),
  );
});
