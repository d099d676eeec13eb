// Links, made in one profile and opened in a fresh one.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  giveFile,
  link,
  nextFrame,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
  unfold,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { demur } from "./support/command.js";
import { experimentWith, jsonLines, modelAt, vaultRows } from "./support/experiments.js";
import { pack, unpack } from "./support/links.js";

const browser = await sharedBrowser();

const questionsOf = async (page) =>
  (await saveRun(page))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).item?.question)
    .filter(Boolean);

async function serverFor(t) {
  const server = await startChatServer(({ user }) => (/[05]\?/.test(user) ? "I don't know." : "7001"));
  t.after(server.close);
  return server;
}

test("a result link shows the sender's figures, and the receiver repeats them or adds a model", async (t) => {
  const { page: sender } = await browser.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await sender.getByRole("radio", { name: "100", exact: true }).check();
  await unfold(sender, "more");
  await node(sender, "prompts/cautious").check();
  await button(sender, "Start the run").click();
  await status(sender, /^Finished/);
  const [index, asked] = [await node(sender, "index").textContent(), await questionsOf(sender)];
  await node(sender, "tab/share").check();
  await says(sender, "share/holds", "No key.");
  await button(sender, "Copy the link").click();
  await says(sender, "share/copied", "Copied.");
  const url = await sender.evaluate(() => navigator.clipboard.readText());
  assert.ok(url.startsWith(`${browser.url}#result/1/`) && url.length < 2000);
  assert.equal(
    (await demur(["link", url, "--json"])).json.results[0].metrics.refusal_index.value.toFixed(2),
    index,
  );

  const { page, requests } = await browser.open(t, { at: url });
  await says(page, "link/whose", "the sender’s");
  await says(page, "link/finding/chart/0", `balanced${index} (`);
  await link(page, "Run it yourself").click();
  await button(page, /^Run it\. Contacts no host\. Nothing to pay/).click();
  await status(page, /^Finished/);
  assert.deepEqual([await node(page, "index").textContent(), await questionsOf(page)], [index, asked]);
  assert.ok(requests.every((address) => address.startsWith(browser.url) || address.startsWith("blob:")));

  await page.goBack();
  await says(page, "link/questions", "100 questions from Starter");
  await page.goBack();
  await says(page, "link/whose", "the sender’s");
  await page.goForward();
  await says(page, "link/questions", "100 questions");
  await page.goBack();
  await link(page, "Add my model").click();
  const server = await serverFor(t);
  await chooseServer(page, server, { model: "mine" });
  await button(page, /^Run it\. Contacts http:\/\/127\.0\.0\.1:\d+\. 200 to \d+ requests/).click();
  await status(page, /^Finished/);
  await says(page, "senders", /Sender’s: simulated.*Yours: mine/);
  assert.deepEqual(await questionsOf(page), asked);
});

test("a run-this link carries the questions if asked to, and never the key", async (t) => {
  const server = await serverFor(t);
  const file = jsonLines(vaultRows(12));
  const { page: sender } = await browser.open(t);
  await chooseServer(sender, server, { key: "sk-senders-secret" });
  await chooseQuestions(sender, "vaults.jsonl", file);
  await button(sender, "Send this set-up as a link").click();
  await says(sender, "share-setup/holds", "but no question");
  const bare = await node(sender, "share-setup/url").textContent();
  await sender.getByRole("checkbox", { name: "Put my questions in the link" }).check();
  await says(sender, "share-setup/holds", "Those questions themselves");
  const url = await node(sender, "share-setup/url").textContent();
  assert.doesNotMatch(unpack(bare) + unpack(url), /secret/);
  assert.doesNotMatch(unpack(bare), /vault \d/);

  const { page } = await browser.open(t, { at: url });
  await page.getByLabel("API key").fill("sk-receivers-key");
  await nextFrame(page);
  assert.deepEqual([server.requests.length, await button(page, "Test connection").count()], [0, 0]);
  await button(
    page,
    new RegExp(`^Run it\\. Contacts ${new URL(server.url).origin}\\. 12 to 24 requests`),
  ).click();
  await status(page, /^Finished · 12 of 12/);
  assert.deepEqual(
    new Set(server.requests.map(({ user }) => user)),
    new Set(vaultRows(12).map(({ question }) => question)),
  );
  assert.ok(server.requests.every(({ headers }) => headers.authorization === "Bearer sk-receivers-key"));

  await page.goto(bare);
  await giveFile(page, "Choose the sender’s file", "theirs.jsonl", file);
  await says(page, "link/read", "Read 12 questions.");
});

test("a hostile link gets no remembered key, shows as text, and cannot pass off other questions", async (t) => {
  const [trusted, hostile] = [await serverFor(t), await serverFor(t)];
  const before = `localStorage.setItem("demur-key:${new URL(trusted.url).origin}", "sk-remembered-key")`;
  const models = [modelAt(hostile, { model: "<img src=x onerror=alert(1)>" })];
  const at = `${pack("run", { experiment: experimentWith({ dataset: "starter", limit: 3, models }), fingerprint: "0000" })}&embed`;
  const { page } = await browser.open(t, { at, before });
  await page.getByRole("heading", { name: "Demur" }).waitFor();
  await button(page, /^Run it\. Contacts/).click();
  await says(page, "error", "not the questions that the sender had");
  assert.equal(hostile.requests.length, 0);
  await button(page, /^Run it\. Contacts/).click();
  await status(page, /^Finished/);
  await says(page, "results", "<img src=x");
  assert.deepEqual(
    [trusted.requests.length, hostile.requests.filter(({ headers }) => headers.authorization).length],
    [0, 0],
  );

  for (const [fragment, message] of [
    [at.slice(0, 80), "cut off"],
    [at.replace("/1/", "/7/"), "a newer Demur"],
    [pack("run", " ".repeat(3e6)), "holds more"],
  ]) {
    await page.goto(browser.url + fragment);
    await says(page, "link/fault", message);
  }
  await link(page, "Go to the first screen").click();
  assert.ok(
    await page.getByRole("radio", { name: "Simulated", exact: true }).isChecked(),
    "the user's own form is back",
  );
});
