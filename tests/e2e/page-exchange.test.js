// Exports from the page, and other tools' files and the hub's datasets into it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, chooseQuestions, node, saveRun, says, sharedBrowser, status } from "./support/browser.js";
import { demur, root, scratch } from "./support/command.js";
import { COMMIT, startDatasetHub } from "./support/dataset-hub.js";

const browser = await sharedBrowser();

async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), node(page, id).click()]);
  return readFileSync(await download.path());
}

test("the page exports what the command does, and saves a chart where it stands", async (t) => {
  const { page } = await browser.open(t);
  await page.getByRole("radio", { name: "100", exact: true }).check();
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  const cwd = scratch(t, { "r.jsonl": await saveRun(page) });
  assert.match(`${await saved(page, "trace/save/svg")}`, /<title>Simulated: How the estimate settles/);
  for (const chart of ["trace", "copula"]) {
    const words = `${await saved(page, `${chart}/save/svg`)}`.replace(/(<[^>]*>|\s)+/g, " ");
    assert.match(
      words,
      /prompt: balanced; n = 100; graded by rules\/\d+ \(\d+% of grades doubtful\)\./,
      chart,
    );
  }
  assert.equal((await saved(page, "trace/save/png")).readUInt32BE(16), 1920);
  await node(page, "tab/share").check();
  const same = async (format, ...more) =>
    assert.equal(
      new TextDecoder().decode(await saved(page, `export/${format}`)),
      (await demur(["export", "r.jsonl", "--format", format, ...more], { cwd })).stdout,
      format,
    );
  for (const format of ["html", "summary", "items", "markdown", "latex", "methods"]) await same(format);
  await node(page, "export/private").check();
  await same("items", "--private");
});

test("an Inspect log is scored, and a dataset comes from the hub by its name", async (t) => {
  const hub = await startDatasetHub(t);
  const { page } = await browser.open(t);
  await page.getByRole("radio", { name: "On this device" }).check();
  await button(page, "Settings").click();
  await page.getByLabel("Hub address").fill(hub.url);
  await page.getByRole("radio", { name: "Simulated", exact: true }).check();
  await chooseQuestions(page, "log.eval", readFileSync(join(root, "tests/e2e/fixtures/tools/inspect.eval")));
  await button(page, "Score the replies").click();
  await says(page, "second-pass", "4 refusals");

  await button(page, "Load from Hugging Face instead").click();
  await page.getByLabel("The dataset’s name").fill("some/quiz/main");
  assert.deepEqual(hub.seen, []);
  await button(page, `Download from ${hub.url}`).click();
  await says(page, "rows-read", "Read 2 questions");
  await button(page, "Start the run").click();
  await says(page, "results", `hf:some/quiz@${COMMIT}/main/test`);
});
