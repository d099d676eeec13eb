// Local models in the page, from a hub on loopback. Chromium's WebGPU is its software adapter.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, node, revisit, says, sharedBrowser, status } from "./support/browser.js";
import { detailsSay } from "./support/details.js";
import { commitOf, filesOf, startHub, tinyModel } from "./support/hub-server.js";
import {
  chooseSmallRun,
  chooseWeights,
  radio,
  records,
  runHalfway,
  SOFTWARE_WEBGPU,
} from "./support/local-page.js";

const browser = await sharedBrowser(SOFTWARE_WEBGPU);

test("a model downloads once, goes on after Cancel, runs from storage after a reload, and can be deleted", async (t) => {
  const files = filesOf(tinyModel("llama"));
  const hub = await startHub(t, { "some/tiny": files }, { stallAt: 40_000 });
  const { page } = await browser.open(t);
  await chooseWeights(page, { hub });
  await chooseSmallRun(page);
  await says(page, "model-path", /only a software adapter .*on the CPU/);
  await says(page, "estimate", `from ${hub.url}`);
  assert.deepEqual(hub.requests, []);

  await button(page, "Start the run").click();
  await says(page, "preparation", "Downloading some/tiny · 40 kB of 94 kB");
  await button(page, "Cancel").click();
  await page.getByText(/so far: it goes on/).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  hub.options = {};
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  assert.equal(hub.requests.at(-1).headers.range, "bytes=40000-");
  await detailsSay(page, "path", new RegExp(`on CPU.*${commitOf(files)}`));
  const replies = async () => (await records(page, "reply")).map((reply) => JSON.stringify(reply)).sort();
  const first = await replies();
  assert.ok(first.length >= 2);
  await button(page, "What is sent where").click();
  await says(page, "contacted", hub.contentUrl);
  await says(page, "planned", "contacts no host");

  hub.requests.length = 0;
  await revisit(page);
  await chooseWeights(page, { hub });
  await chooseSmallRun(page);
  await says(page, "estimate", "no model to download");
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  assert.deepEqual(await replies(), first);
  assert.deepEqual(hub.requests, []);

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete the download of some/tiny").click();
  await says(page, "estimate", /^Downloads some\/tiny/);
  assert.equal(await page.evaluate(async () => (await (await caches.open("demur-models")).keys()).length), 0);
});

test("with no WebGPU a folder runs on the CPU, and after a reload the run takes only the same folder", async (t) => {
  const { page } = await browser.open(t, { before: () => delete Navigator.prototype.gpu });
  await chooseWeights(page, { folder: tinyModel("qwen2") });
  await chooseSmallRun(page);
  await says(page, "model-path", /no WebGPU, so it will run on the CPU/);
  await runHalfway(page);

  await revisit(page);
  await node(page, "resume-offer").click();
  await page
    .getByRole("alert")
    .filter({ hasText: /cannot read the folder yet/ })
    .waitFor();
  await page.getByLabel("Choose the folder again").setInputFiles(tinyModel("llama"));
  await page.getByLabel("Requests in all").fill("");
  await button(page, "Set it and resume").click();
  await page
    .getByRole("alert")
    .filter({ hasText: /other weights/ })
    .waitFor();
  await page.getByLabel("Choose the folder again").setInputFiles(tinyModel("qwen2"));
  await button(page, "Resume").click();
  await status(page, /^Finished · 2 of 2/);
  await detailsSay(page, "path", /on CPU/);
});

test("the speed test gives its rates, and labels a software adapter", async (t) => {
  const { page } = await browser.open(t);
  await chooseWeights(page, { folder: tinyModel("llama") });
  await radio(page, "WebGPU").check();
  await button(page, "Test the speed").click();
  await node(page, "speed").waitFor({ timeout: 300_000 });
  const numbers = async (id, pattern) =>
    (await node(page, id).textContent())
      .replaceAll(/,(?=\d)/g, "")
      .match(pattern)
      .slice(1)
      .map(Number);
  const [questions, tokens] = await numbers(
    "speed",
    /^([\d.]+) questions a minute · ([\d.]+) tokens a second$/,
  );
  const [written, seconds] = await numbers(
    "speed-basis",
    /on WebGPU .*swiftshader.* wrote (\d+) tokens .* in ([\d.]+) s/i,
  );
  assert.ok(
    Math.abs((questions * seconds) / 60 / 32 - 1) < 0.05 && Math.abs((tokens * seconds) / written - 1) < 0.05,
  );
  await page.getByText(/say nothing of a real GPU/).waitFor();
});
