import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, giveFile, node, saveReport, sharedBrowser } from "./support/browser.js";
import { root } from "./support/command.js";
import { needsResults, resultsFile, runOnSubsets } from "./support/leaderboard.js";

const [address] = JSON.parse(readFileSync(join(root, "datasets/reference/abstention-results.json"), "utf8"))
  .files[0].urls;
const browser = await sharedBrowser();

const get = (page) => button(page, `Get from ${new URL(address).host}`);
const row = (page, name) => page.getByRole("img", { name });

test(
  "without a run, the results come only after a click, and a failed download can be tried again",
  needsResults,
  async (t) => {
    const { page, requests } = await browser.open(t, { downloads: { [address]: resultsFile } });
    await node(page, "benchmark/abstention").check();
    await get(page).waitFor();
    assert.ok(!requests.includes(address));
    await page.route(address, (route) => route.abort(), { times: 1 });
    await get(page).click();
    assert.match(await node(page, "leaderboard-error").textContent(), /the download failed/);
    await get(page).click();
    await row(page, "1. o1LowReasoningAPI: F1 77.7, 4 subsets").waitFor();
    await page.getByText("This ranking averages over different subsets").waitFor();
    await page.getByLabel("Subsets to rank on").selectOption({ label: "The 4 of o1HighReasoningAPI" });
    await row(page, "GPT-4o: F1 82.9, 4 subsets").waitFor();
    await row(page, "Not comparable. TinyLlamaChat: F1 37.2, only 3 of 4").waitFor();
  },
);

test("the shown run is placed among the published models", needsResults, async (t) => {
  const run = readFileSync(join(await runOnSubsets(t), "run.jsonl"));
  const { page } = await browser.open(t, { downloads: { [address]: resultsFile } });
  await giveFile(page, "Open a run", "run.jsonl", run);
  await get(page).click();
  await row(page, /This run: m: F1 70\.0 \(.* to .*\), 2 subsets/).waitFor();
  await page.getByText("The judge differs: this run was graded by rules").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    node(page, "leaderboard/save/svg").click(),
  ]);
  const svg = readFileSync(await download.path(), "utf8");
  for (const words of ["This run: m", "GPT-4o", "judge"]) assert.ok(svg.includes(words), words);
  assert.match(await saveReport(page), /<h2>AbstentionBench leaderboard[^]*has place \d+ of/);
});
