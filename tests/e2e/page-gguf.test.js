// GGUF models in the page, in both engines, and what the page offers on each kind of device.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, node, revisit, says, serveSite, sharedBrowser, status, unfold } from "./support/browser.js";
import { detailsSay } from "./support/details.js";
import { root, scratch } from "./support/command.js";
import { ggufRepository, startHub, tinyGguf } from "./support/hub-server.js";
import { pack } from "./support/links.js";
import { chooseSmallRun, chooseWeights, radio, records, runHalfway } from "./support/local-page.js";

const browser = await sharedBrowser();

const FIRST = "HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF";
const alert = (page, hasText) => page.getByRole("alert").filter({ hasText }).waitFor();
const withMemory = (gigabytes) =>
  `delete Navigator.prototype.gpu; Object.defineProperty(navigator, "deviceMemory", { value: ${gigabytes} })`;
const linkTo = (model, more) =>
  pack("run", {
    experiment: {
      version: 1,
      benchmark: "refusal-index",
      dataset: "starter",
      limit: 1,
      models: [{ provider: "local", max_tokens: 2, ...model }],
      prompts: [{ name: "brief", system: "Be brief." }],
      ...more,
    },
  });

for (const [file, said] of [
  ["", /in Demur's engine, with Q4_K_M weights from tiny-q4_k_m.gguf/],
  ["Q8_0", /in llama\.cpp b\d+, with Q8_0 weights from foreign\/granite-Q8_0.gguf/],
]) {
  test(`the file "${file}" runs from the hub, and again with no hub and no site`, async (t) => {
    const hub = await startHub(t, { "some/tiny": ggufRepository() });
    const site = await serveSite(join(root, "dist", "site"));
    t.after(site.close);
    const { page, requests } = await browser.open(t, { at: site.url, serviceWorkers: "allow" });
    await says(page, "offline", "works with no network");
    async function run() {
      await chooseSmallRun(page);
      await button(page, "Start the run").click();
      await status(page, /^Finished · 2 of 2/);
      await detailsSay(page, "path", said);
      return (await records(page, "reply")).map((reply) => reply.text).sort();
    }
    await chooseWeights(page, { hub, file });
    const replies = await run();
    assert.equal(hub.requests.filter(({ host }) => host === "content").length, 1);
    const origins = [site.url, hub.url, hub.contentUrl].map((url) => new URL(url).origin);
    assert.deepEqual(
      requests.filter((url) => /^http/.test(url) && !origins.includes(new URL(url).origin)),
      [],
    );

    hub.close();
    site.close();
    await page.context().setOffline(true);
    await page.evaluate(() => sessionStorage.clear()); // as in a new tab
    await revisit(page);
    await page.getByText("Downloaded models").waitFor();
    // What is downloaded is chosen already.
    await radio(page, "On this device").check();
    await says(page, "estimate", "no model to download");
    await button(page, "Settings").click();
    await page.getByLabel("Token limit").fill("4");
    assert.deepEqual(await run(), replies);
  });
}

test("a wrong file lists the choices, and a download goes on after Cancel", async (t) => {
  const hub = await startHub(t, { "some/tiny": ggufRepository() }, { stallAt: 40_000 });
  const { page } = await browser.open(t);
  await chooseWeights(page, { hub, file: "Q2_K" });
  await chooseSmallRun(page);
  await button(page, "Start the run").click();
  await alert(page, /no model file "Q2_K".*tiny-F16.gguf/);
  await page.getByLabel("GGUF file or type").fill("F16");
  await button(page, "Start the run").click();
  await says(page, "preparation", "40 kB of");
  await button(page, "Cancel").click();
  await says(page, "estimate", "40 kB is here already");
  hub.options = {};
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  assert.equal(hub.requests.at(-1).headers.range, "bytes=40000-");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete the download of some/tiny/tiny-F16.gguf").click();
  await says(page, "estimate", /^Downloads some\/tiny/);
});

test("a run from a file on disk asks for it again after a reload", async (t) => {
  const gguf = tinyGguf("llama-Q4_K_M.gguf");
  const { page } = await browser.open(t);
  await chooseWeights(page, { gguf });
  await chooseSmallRun(page);
  assert.equal(await radio(page, "16 bit").count(), 0);
  await runHalfway(page);

  await revisit(page);
  await node(page, "resume-offer").click();
  await alert(page, /cannot read the file yet/);
  await page.getByLabel("Choose the file again").setInputFiles(gguf);
  await page.getByLabel("Requests in all").fill("");
  await button(page, "Set it and resume").click();
  await status(page, /^Finished · 2 of 2/);
  await detailsSay(page, "path", /Q4_K_M weights from revision sha256:/);
});

test("the first model suits the device, with its time, and a link's choice stands", async (t) => {
  const { page, requests } = await browser.open(t, { before: withMemory(2) });
  assert.deepEqual(
    requests.filter((url) => /engine/.test(url)),
    [],
  );
  await radio(page, "On this device").check();
  await says(page, "model-time", /^Expect .* for 100 short questions/);
  assert.match(await node(page, "model-source").inputValue(), /360M/);
  await page.getByText(/At a rough estimate, the run takes/).waitFor();
  await node(page, "model-source").selectOption(FIRST);
  await says(page, "model-time", "may not fit");

  const linked = await browser.open(t, {
    before: withMemory(2),
    at: linkTo({ model: FIRST, file: "m-q4_k_m.gguf" }),
  });
  await says(linked.page, "link/run", /about 1\.1 GB.*At a rough estimate/);
  assert.equal(await node(linked.page, "model-source").inputValue(), FIRST);
});

test("the single file offers no download, and runs a link's model from the user's own file", async (t) => {
  const folder = scratch(t, { "demur.html": readFileSync(join(root, "dist/site/demur.html")) });
  const { href } = pathToFileURL(join(folder, "demur.html"));
  const at = href + linkTo({ model: FIRST }, { grader: "reader" });
  const { page } = await browser.open(t, { at, offline: true });
  await says(page, "model-source", /Only your own files .* opened from disk/);
  await says(page, "model-to-fetch", FIRST);
  await says(page, "link/no-reader", "The rules stand in");
  assert.ok(await node(page, "link/run").isDisabled());
  await page.getByLabel("Choose a GGUF file").setInputFiles(tinyGguf("granite-Q8_0.gguf"));
  await says(page, "link/run", "Contacts no host");
  await node(page, "link/run").click();
  await alert(page, /llama\.cpp/);
  await page.getByLabel("Choose a GGUF file").setInputFiles(tinyGguf("llama-Q4_K_M.gguf"));
  await page.getByText("Chosen: llama-Q4_K_M.gguf").waitFor();
  await node(page, "link/run").click();
  await status(page, /^Finished · 1 of 1/);

  await unfold(page, "more");
  await page.getByText(/The reader is not offered/).waitFor();
  assert.equal(await radio(page, "Reader").count(), 0);
});
