// What people do to any page: they go back, reload, and paste what they were sent.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withPreview } from "../../scripts/site-preview.js";
import {
  button,
  chooseQuestions,
  chooseServer,
  drop,
  giveFile,
  link,
  nextFrame,
  node,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { serve } from "./support/chat-server.js";
import { root } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";

const browser = await sharedBrowser();
const resultLink = readFileSync(join(root, "tests/fixtures/formats/links-1.txt"), "utf8").split("\n")[1];

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("Back leaves a run for the first screen, and Forward and Reload return to it", async (t) => {
  const { page } = await browser.open(t);
  await button(page, "Run the demo").click();
  await status(page, /^Finished/);
  const index = await node(page, "index").textContent();
  await page.goBack();
  await says(page, "run-behind", /^Finished/);
  await link(page, "See real results").waitFor();
  await page.goForward();
  await says(page, "index", index);
  await page.reload();
  await says(page, "index", index);

  const { page: stranger } = await browser.open(t, { at: page.url() });
  await says(stranger, "error", "not stored in this browser");
});

test("the set-up survives a change of provider and a reload, and its key does not", async (t) => {
  const server = await serve(t, () => "7001");
  const { page } = await browser.open(t);
  await page.getByRole("radio", { name: /^Factuality/ }).check();
  await chooseServer(page, server, { model: "mine", key: "sk-not-to-be-kept" });
  const provider = await node(page, "model-provider").inputValue();
  await node(page, "model-provider").selectOption("anthropic");
  await nextFrame(page);
  assert.equal(await node(page, "model-name").inputValue(), "");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /sk-not/);
  await page.reload();
  await node(page, "model-provider").selectOption(provider);
  await nextFrame(page);
  assert.ok(await page.getByRole("radio", { name: /^Factuality/ }).isChecked());
  const typed = ["url", "name", `key/${new URL(server.url).origin}`].map((id) => node(page, `model-${id}`));
  assert.deepEqual(await Promise.all(typed.map((field) => field.inputValue())), [server.url, "mine", ""]);
});

test("a link that mail has wrapped and quoted opens when pasted, still in presenter mode", async (t) => {
  const { page } = await browser.open(t, { at: "#lessons&present" });
  await paste(page, `Hi,\n\n> ${resultLink.match(/.{1,72}/g).join("\r\n> ")}\n> Cheers\n> Liz\n`);
  await says(page, "link/whose", "the sender’s");
  assert.equal(new URL(page.url()).hash, `${new URL(resultLink).hash}&present`);
});

test("an embedded lesson stays, whatever is pasted or dropped on it", async (t) => {
  const { page } = await browser.open(t, { at: "#lesson/caution&embed" });
  await paste(page, resultLink);
  await paste(page, "question,answer\nWho?,Ada\n");
  await drop(page, "q.csv", "question,answer\nWho?,Ada\n");
  for (let frame = 0; frame < 5; frame++) await nextFrame(page);
  assert.equal(new URL(page.url()).hash, "#lesson/caution&embed");
  assert.equal(await node(page, "lesson/chart").count(), 1);
});

test("a link without its questions tells another file from the sender's", async (t) => {
  const file = jsonLines(vaultRows(12));
  const { page: sender } = await browser.open(t);
  await chooseQuestions(sender, "vaults.jsonl", file);
  await says(sender, "rows-read", "Read 12");
  await button(sender, "Send this set-up as a link").click();
  await says(sender, "share-setup/url", "#run/");
  const { page } = await browser.open(t, { at: await node(sender, "share-setup/url").textContent() });
  await giveFile(page, "Choose the sender’s file", "vaults.jsonl", jsonLines(vaultRows(11)));
  await says(page, "link/doubt", "not the questions that the sender had");
  await giveFile(page, "Choose the sender’s file", "renamed.jsonl", file);
  await says(page, "link/read", "Read 12 questions.");
  assert.equal(await node(page, "link/doubt").count(), 0);
});

test("the sender's result stays beside the receiver's after a reload", async (t) => {
  const { page: sender } = await browser.open(t);
  await button(sender, "Run the demo").click();
  await status(sender, /^Finished/);
  await node(sender, "tab/share").check();
  await says(sender, "share/url", "#result/");
  const { page } = await browser.open(t, { at: `${await node(sender, "share/url").textContent()}&mine` });
  await chooseServer(page, await serve(t, () => "7001"), { model: "mine" });
  await button(page, /^Run it\. Contacts http/).click();
  await status(page, /^Finished/);
  await page.reload();
  await says(page, "senders", /Sender’s: .*Yours: mine/);
});

test("a site that knows its address gives chat programs a picture of the size that it states", () => {
  const built = (name) => readFileSync(join(root, "dist", "site", name));
  const html = withPreview(built("index.html").toString(), "https://example.org/demur");
  const tag = (name) => new RegExp(`property="og:${name}" content="([^"]*)"`).exec(html)[1];
  assert.equal(tag("image"), "https://example.org/demur/preview.png");
  assert.match(tag("title"), /know when not to answer/);
  const png = built("preview.png");
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [+tag("image:width"), +tag("image:height")]);
});
