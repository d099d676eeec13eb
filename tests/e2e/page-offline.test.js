// With no network: after one visit, and from the single file. And an update, while a run is under way.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { writeServiceWorker } from "../../scripts/site-offline.js";
import {
  button,
  chooseQuestions,
  chooseServer,
  giveFile,
  link,
  node,
  says,
  startBrowser,
  status,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { needsShared, root, scratch, shared } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { filesOf, startHub, tinyModel } from "./support/hub-server.js";
import { chooseSmallRun, chooseWeights } from "./support/local-page.js";

async function visit(t, options) {
  const site = scratch(t);
  cpSync(join(root, "dist", "site"), site, { recursive: true });
  const browser = await startBrowser([], site);
  const { page } = await browser.open(t, { serviceWorkers: "allow", ...options });
  t.after(browser.close);
  await says(page, "offline", "works with no network");
  async function unplug() {
    browser.server.closeAllConnections();
    browser.server.close();
    await page.context().setOffline(true);
    await page.reload();
  }
  return { page, site, unplug };
}

test("after one visit, the page, a workbook and a downloaded model work with no network", async (t) => {
  const hub = await startHub(t, { "some/tiny": filesOf(tinyModel("llama")) });
  const { page, unplug } = await visit(t);
  async function runLocally() {
    await chooseWeights(page, { hub });
    await chooseSmallRun(page);
    await button(page, "Start the run").click();
    await status(page, /^Finished · 2 of 2/);
  }
  await runLocally();
  await unplug();
  hub.requests.length = 0;
  await runLocally();
  assert.deepEqual(hub.requests, []);
  await giveFile(
    page,
    "Choose a file",
    "q.xlsx",
    readFileSync(join(root, "tests/e2e/fixtures/tables/openpyxl.xlsx")),
  );
  await says(page, "rows-read", "Read 18 questions");
});

const [simpleqa] = JSON.parse(readFileSync(join(root, "datasets/simpleqa.json"))).files;

test(
  "a dataset that was downloaded once runs with no network",
  needsShared("data", simpleqa.path),
  async (t) => {
    const { page, unplug } = await visit(t, {
      downloads: { [simpleqa.urls[0]]: shared("data", simpleqa.path) },
    });
    for (const next of [unplug, () => {}]) {
      await page.getByLabel("Dataset").selectOption("simpleqa");
      await page.getByRole("radio", { name: "100", exact: true }).check();
      await button(page, "Start the run").click();
      await status(page, /^Finished · 100 of 100/);
      await next();
    }
  },
);

test("an update leaves a run alone, waits for every tab, and starts at a reload", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const server = await startChatServer(() => held.then(() => "7001"));
  t.after(server.close);
  const { page, site } = await visit(t);
  await chooseServer(page, server);
  await chooseQuestions(page, "q.jsonl", jsonLines(vaultRows(5)));
  await says(page, "rows-read", "Read 5");
  await button(page, "Start the run").click();
  await status(page, /^Running/);

  writeFileSync(
    join(site, "index.html"),
    readFileSync(join(site, "index.html"), "utf8").replace("<title>", "<title>New "),
  );
  await writeServiceWorker(site);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.getRegistration()).update()));
  await says(page, "offline", "An update is ready");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await says(other, "offline", "An update is ready");
  assert.doesNotMatch(await other.title(), /^New/);
  await other.close();

  release();
  await status(page, /^Finished · 5 of 5/);
  assert.equal(server.requests.length, 5);
  await page.reload();
  await says(page, "offline", "works with no network");
  assert.match(await page.title(), /^New/);
});

test("the single file opens from disk, and runs a lesson and a model from a folder", async (t) => {
  const folder = scratch(t, { "demur.html": readFileSync(join(root, "dist/site/demur.html")) });
  const browser = await startBrowser();
  const { page, requests } = await browser.open(t, {
    at: pathToFileURL(join(folder, "demur.html")).href,
    offline: true,
  });
  t.after(browser.close);
  await chooseWeights(page, { folder: tinyModel("llama") });
  await chooseSmallRun(page);
  await button(page, "Start the run").click();
  await status(page, /^Finished · 2 of 2/);
  await node(page, "tab/share").check();
  await says(page, "share/url", /^demur\.html#result/);
  await link(page, "Lessons").click();
  await link(page, "Start: The copula").click();
  await says(page, "lesson/reading", "likeliest");
  assert.equal(await page.locator("#page.plain").count(), 0);
  assert.deepEqual(requests.filter((address) => !/^(blob|data):/.test(address)).length, 1);
});
