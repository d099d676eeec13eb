// Where keys go, and where they do not.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import {
  button,
  CELLS,
  chooseQuestions,
  chooseServer,
  nextFrame,
  node,
  saveRun,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { serve } from "./support/chat-server.js";
import { jsonLines, vaultRows } from "./support/experiments.js";

const browser = await sharedBrowser();

const KEY = "sk-first-7f3a9c1e5b";
const originOf = (server) => new URL(server.url).origin;
const keyField = (page, server) => node(page, `model-key/${originOf(server)}`);

/** All that the page keeps in the browser, as text. */
const storedBy = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    async function textOf(value) {
      if (value instanceof Blob || value instanceof ArrayBuffer || ArrayBuffer.isView(value))
        return new Blob([value]).text();
      return value && typeof value === "object"
        ? (await Promise.all(Object.entries(value).flat().map(textOf))).join(" ")
        : String(value);
    }
    const found = [{ ...localStorage }, { ...sessionStorage }, document.cookie];
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        found.push(await result(database.transaction(store).objectStore(store).getAll()));
      database.close();
    }
    for (const name of await caches.keys()) {
      for (const response of await (await caches.open(name)).matchAll()) found.push(await response.text());
    }
    return textOf(found);
  });

test("a key reaches its own provider and appears nowhere else, even when the server echoes it", async (t) => {
  const echo = ({ user, headers }) =>
    user.includes("vault 0")
      ? { status: 400, json: { error: { message: `Bad: ${headers.authorization}` } } }
      : `12, says ${headers.authorization}`;
  const [own, other, judge] = [
    await serve(t, echo),
    await serve(t, () => "12"),
    await serve(t, () => "VERDICT: WRONG"),
  ];
  const { page, requests } = await browser.open(t);
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  await chooseServer(page, own, { key: KEY });
  await button(page, "Add a model to compare").click();
  await button(page, "Remove model 2").waitFor();
  await chooseServer(page, other, { model: "n", key: "sk-second-0000000" });
  await chooseServer(page, judge, { model: "j", judge: true });
  await chooseQuestions(page, "mine.jsonl", jsonLines(vaultRows(4)));
  await page.getByText(/^mine.jsonl: /).waitFor();
  await button(page, "What is sent where").click();
  await node(page, "planned").getByText(originOf(judge)).waitFor();
  assert.equal(own.requests.length + other.requests.length + judge.requests.length, 0);

  await button(page, "Start the run").click();
  await status(page, /^(Finished|Incomplete)/);
  await button(page, CELLS.answered_wrong).click();
  await page.locator(".reply").first().waitFor();
  assert.ok(own.requests.every(({ headers }) => headers.authorization === `Bearer ${KEY}`));
  const places = {
    "the page": await page.content(),
    "the saved file": await saveRun(page),
    "the judge": JSON.stringify(judge.requests),
    storage: await storedBy(page),
  };
  // The echo got as far as each of these, so a key could have too.
  for (const [place, text] of Object.entries(places)) assert.match(text, /12, says Bearer /, place);
  Object.assign(places, {
    "the other provider": JSON.stringify(other.requests),
    addresses: [page.url(), ...requests].join(),
    console: logged.join(),
  });
  for (const [place, text] of Object.entries(places))
    assert.ok(!text.includes(KEY), `the key is in ${place}`);

  const ledger = await node(page, "contacted").locator("p").allTextContents();
  for (const [server, key] of [
    [own, "with your key"],
    [other, "with your key"],
    [judge, "with no key"],
  ]) {
    const bytes = server.requests
      .reduce((sum, { raw }) => sum + Buffer.byteLength(raw), 0)
      .toLocaleString("en-US");
    assert.match(
      ledger[ledger.indexOf(originOf(server)) + 1],
      new RegExp(`^${server.requests.length} requests, ${bytes} bytes: \\w.*, ${key}\\.$`),
    );
  }
});

test("a key follows no redirect and no change of address, and a malformed one is neither sent nor quoted", async (t) => {
  const target = await serve(t, () => "OK");
  const moved = await serve(t, () => ({
    status: 307,
    headers: { location: `${target.url}/chat/completions` },
  }));
  const { page } = await browser.open(t);
  async function testConnection(expected) {
    await button(page, "Test connection").click();
    await node(page, "model-feedback").filter({ hasText: expected }).waitFor();
  }
  await chooseServer(page, moved, { key: KEY });
  await testConnection(/redirect/);
  assert.deepEqual([moved.requests.length, target.requests.length], [1, 0]);

  await page.getByLabel("Base URL").fill(target.url);
  assert.equal(await keyField(page, target).inputValue(), "");
  await testConnection(/^Connected/);
  assert.ok(!JSON.stringify(target.requests).includes(KEY));

  await keyField(page, target).fill(`${KEY}…`);
  await testConnection(/no key has/);
  assert.equal(target.requests.length, 1);
  assert.ok(!(await page.content()).includes(KEY));

  await page.getByLabel("Provider").selectOption("anthropic");
  assert.equal(await keyField(page, { url: "https://api.anthropic.com" }).inputValue(), "");
});

test("a key outlives the tab only when asked to, and can be forgotten", async (t) => {
  const server = await serve(t, () => "OK");
  const { page } = await browser.open(t);
  async function keyAfterReload() {
    await nextFrame(page);
    await page.reload();
    await page.getByRole("radio", { name: "Server", exact: true }).check();
    await page.getByLabel("Base URL").fill(server.url);
    return keyField(page, server).inputValue();
  }
  await chooseServer(page, server, { key: KEY });
  assert.equal(await keyAfterReload(), "");
  await keyField(page, server).fill(KEY);
  await page.getByLabel("Remember on this device").check();
  assert.equal(await keyAfterReload(), KEY);
  assert.ok((await storedBy(page)).includes(KEY));

  await button(page, "What is sent where").click();
  await button(page, `Forget the key for ${originOf(server)}`).click();
  await node(page, "held").getByText("None.").waitFor();
  assert.equal(await keyField(page, server).inputValue(), "");
  assert.ok(!(await storedBy(page)).includes(KEY));
});

test("signing in to OpenRouter trades a code for a key, and leaves the code out of the address", async (t) => {
  const exchange = "https://openrouter.ai/api/v1/auth/keys";
  const { page } = await browser.open(t, { mocked: [exchange] });
  const seen = {};
  await page.context().route("https://openrouter.ai/auth?*", (route) => {
    seen.query = new URL(route.request().url()).searchParams;
    return route.fulfill({
      contentType: "text/html",
      body: `<a href="${seen.query.get("callback_url")}?code=one-time">Authorize</a>`,
    });
  });
  await page.context().route(exchange, (route) => {
    seen.body = route.request().postDataJSON();
    return route.fulfill({ json: { key: KEY }, headers: { "access-control-allow-origin": "*" } });
  });
  await page.getByRole("radio", { name: "Server", exact: true }).check();
  await page.getByLabel("Provider").selectOption("openrouter");
  const [popup] = await Promise.all([
    page.context().waitForEvent("page"),
    button(page, "Sign in with OpenRouter").click(),
  ]);
  const addresses = [];
  popup.on("framenavigated", (frame) => addresses.push(frame.url()));
  await Promise.all([popup.waitForEvent("close"), popup.getByText("Authorize").click({ noWaitAfter: true })]);
  await page.getByText(/^Signed in/).waitFor();

  assert.equal(await keyField(page, { url: exchange }).inputValue(), KEY);
  assert.deepEqual(addresses.slice(-2), [`${browser.url}?code=one-time`, browser.url]);
  assert.deepEqual(
    [seen.body.code, seen.body.code_challenge_method, seen.query.get("code_challenge_method")],
    ["one-time", "S256", "S256"],
  );
  assert.match(seen.body.code_verifier, /^[\w-]{43}$/);
  assert.equal(
    seen.query.get("code_challenge"),
    createHash("sha256").update(seen.body.code_verifier).digest("base64url"),
  );
  const stored = await storedBy(page);
  assert.ok(!stored.includes(KEY) && !stored.includes(seen.body.code_verifier));
});

// Every other browser test fails on a violation. This one shows that there is a policy to violate.
test("the security policy stops inline scripts and those of other origins", async (t) => {
  const server = await serve(t, () => "");
  const { page } = await browser.open(t);
  page.removeAllListeners("console");
  const blocked = await page.evaluate(async (src) => {
    const seen = [];
    for (const script of [{ text: "document.title = 'ran'" }, { src }]) {
      const violation = new Promise((done) =>
        addEventListener("securitypolicyviolation", done, { once: true }),
      );
      document.body.append(Object.assign(document.createElement("script"), script));
      seen.push((await violation).blockedURI);
    }
    return seen;
  }, server.url);
  assert.deepEqual(blocked, ["inline", server.url]);
  assert.notEqual(await page.title(), "ran");
  assert.equal(server.requests.length, 0);
});
