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
  revisit,
  says,
  serveSite,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { needsShared, root, scratch, shared } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { filesOf, startHub, tinyModel } from "./support/hub-server.js";
import { chooseSmallRun, chooseWeights } from "./support/local-page.js";

const browser = await sharedBrowser();

/** A first visit to a copy of the site, on a host of its own. */
async function visit(t, options) {
  const site = scratch(t);
  cpSync(join(root, "dist", "site"), site, { recursive: true });
  const host = await serveSite(site);
  t.after(host.close);
  const { page } = await browser.open(t, { at: host.url, serviceWorkers: "allow", ...options });
  await says(page, "offline", "works with no network");
  async function unplug() {
    host.close();
    await page.context().setOffline(true);
    await revisit(page);
  }
  return { page, site, unplug };
}

async function openGalleryRun(page) {
  await link(page, "First screen").click();
  await link(page, "See real results").click();
  await button(page, /^SmolLM2 360M: /).click();
  await says(page, "results", "Starter");
}

test("after one visit, the page, the gallery, a workbook and a downloaded model work with no network", async (t) => {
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
  assert.match(await page.evaluate(async () => (await fetch("icon.svg")).text()), /<svg/);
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
  await openGalleryRun(page);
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

/** Publishes a page whose title begins with "New". Its worker first runs the function `prelude`. */
async function publishUpdate(page, site, prelude = () => {}) {
  const change = (name, edit) =>
    writeFileSync(join(site, name), edit(readFileSync(join(site, name), "utf8")));
  change("index.html", (html) => html.replace("<title>", "<title>New "));
  await writeServiceWorker(site);
  change("service-worker.js", (code) => `(${prelude})();${code}`);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.getRegistration()).update()));
  await says(page, "offline", "An update is ready");
}

async function reloadIntoUpdate(page) {
  await page.reload();
  await says(page, "offline", /\w/);
  assert.match(await page.title(), /^New/);
  await says(page, "offline", "works with no network");
}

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

  await publishUpdate(page, site);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await says(other, "offline", "An update is ready");
  assert.doesNotMatch(await other.title(), /^New/);
  await other.close();

  release();
  await status(page, /^Finished · 5 of 5/);
  assert.equal(server.requests.length, 5);
  await reloadIntoUpdate(page);
});

test("of llama.cpp's files, only those that were used are kept, and an update keeps them too", async (t) => {
  const { page, site, unplug } = await visit(t);
  const canFetch = (name) =>
    page.evaluate(
      (name) =>
        fetch(name).then(
          ({ ok }) => ok,
          () => false,
        ),
      name,
    );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.ok(await canFetch("wllama.js"));
  await publishUpdate(page, site);
  await reloadIntoUpdate(page);
  await unplug();
  assert.deepEqual([await canFetch("wllama.js"), await canFetch("wllama-compat.js")], [true, false]);
});

function takeOverSlowly() {
  const skipWaiting = self.skipWaiting.bind(self);
  self.skipWaiting = () => new Promise((later) => setTimeout(later, 3000)).then(skipWaiting);
}

test("an update whose worker is slow to take over still starts at the reload", async (t) => {
  const { page, site } = await visit(t);
  await publishUpdate(page, site, takeOverSlowly);
  await reloadIntoUpdate(page);
});

/** Notes the font's state when the page asks for the update, and asks for the icon all through the handover. */
function watchHandover() {
  const { postMessage } = ServiceWorker.prototype;
  ServiceWorker.prototype.postMessage = function (...parts) {
    sessionStorage.font = [...document.fonts].find(({ weight }) => weight === "400").status;
    setInterval(() => fetch("icon.svg"), 5);
    postMessage.apply(this, parts);
  };
}

test("neither the font nor the icon wakes the old worker as it hands over", async (t) => {
  const { page, site } = await visit(t, { before: watchHandover });
  await publishUpdate(page, site);
  await reloadIntoUpdate(page);
  assert.equal(await page.evaluate(() => sessionStorage.font), "loaded");
});

/** The worker stalls until it is told to go on a minute later, and then says whether it chose to take over. */
function stall() {
  const tab = new BroadcastChannel("test");
  const [matchAll, now] = [self.clients.matchAll.bind(self.clients), Date.now];
  const told = new Promise((resolve) => (tab.onmessage = resolve));
  self.clients.matchAll = (options) =>
    told.then(() => ((Date.now = () => now() + 60_000), matchAll(options)));
  self.skipWaiting = () => tab.postMessage("takes over");
  MessagePort.prototype.postMessage = () => tab.postMessage("waits");
}

function hurryTimeOuts() {
  const set = window.setTimeout;
  window.setTimeout = (callback, ms) => set(callback, Math.min(ms, 500));
}

test("the page starts although the update's worker is silent, and is then not taken over", async (t) => {
  const { page, site } = await visit(t, { before: hurryTimeOuts });
  await publishUpdate(page, site, stall);
  await page.reload();
  await says(page, "offline", "An update is ready");
  const choice = await page.evaluate(() => {
    window.worker = new BroadcastChannel("test");
    window.worker.postMessage("go on");
    return new Promise((resolve) => (window.worker.onmessage = ({ data }) => resolve(data)));
  });
  assert.equal(choice, "waits");
});

test("the worker takes over at the first release's request, which has no deadline", async (t) => {
  const { page, site } = await visit(t);
  await publishUpdate(page, site);
  const answer = await page.evaluate(async () => {
    await document.fonts.ready;
    const { port1, port2 } = new MessageChannel();
    const { waiting } = await navigator.serviceWorker.getRegistration();
    waiting.postMessage("start if this tab is alone", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = () => resolve("refused");
      navigator.serviceWorker.oncontrollerchange = () => resolve("took over");
    });
  });
  assert.equal(answer, "took over");
});

test("the single file opens from disk, and runs a lesson, the gallery and a model from a folder", async (t) => {
  const folder = scratch(t, { "demur.html": readFileSync(join(root, "dist/site/demur.html")) });
  const { page, requests } = await browser.open(t, {
    at: pathToFileURL(join(folder, "demur.html")).href,
    offline: true,
  });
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
  await openGalleryRun(page);
  assert.deepEqual(requests.filter((address) => !/^(blob|data):/.test(address)).length, 1);
});
