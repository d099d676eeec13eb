// The form against scripted providers on other origins.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  node,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { startProviderServer, WIRE_FORMATS } from "./support/provider-servers.js";
import { scriptFor } from "./support/simpleqa.js";

const browser = await sharedBrowser();

const key = "sk-right-0123456789";
const rows = vaultRows(24);
const { script, counts } = scriptFor(rows);

async function serve(t, starting) {
  const server = await starting;
  t.after(server.close);
  return server;
}

async function press(page, name, feedback) {
  await button(page, name).click();
  await node(page, "model-feedback").filter({ hasText: feedback }).waitFor();
}

async function loadQuestions(page) {
  await chooseQuestions(page, "mine.jsonl", jsonLines(rows));
  await page.getByText(/^mine.jsonl: /).waitFor();
}

const suggestions = (page) =>
  page.getByLabel("Model name").evaluate(({ list }) => [...list.options].map(({ value }) => value));

for (const wire of WIRE_FORMATS) {
  test(`${wire}: the page lists the models, and a run gives the scripted table`, async (t) => {
    const server = await serve(t, startProviderServer(wire, script, { key }));
    const { page } = await browser.open(t);
    await chooseServer(page, server, { provider: server.provider, key });
    await press(page, "List models", /^Found 3 models/);
    assert.deepEqual(await suggestions(page), ["m", "m-large", "m-small"]);
    await loadQuestions(page);
    await button(page, "Start the run").click();
    await status(page, /^Finished/);
    assert.deepEqual(await tableOn(page), counts);
  });
}

test("the connection test tells apart a bad key, an unknown model, a server that is down and a browser's block", async (t) => {
  const start = (options) =>
    serve(
      t,
      startProviderServer("openai", () => "OK", { key, ...options }),
    );
  const [server, closed, down] = [await start(), await start({ allowPages: false }), await start()];
  down.close();
  const { page } = await browser.open(t);
  const cases = [
    [server, { key: "sk-wrong-0123456789" }, /the key was refused/],
    [server, { key, model: "absent" }, /no model "absent"/],
    [down, { key }, /is down/],
    [closed, { key }, /is up, but .*CORS/],
    [server, { key }, /^Connected: m replied/],
  ];
  for (const [where, typed, expected] of cases) {
    await chooseServer(page, where, typed);
    await node(page, "model-feedback").waitFor({ state: "detached" });
    await press(page, "Test connection", /[^…]$/);
    const said = await node(page, "model-feedback").textContent();
    assert.deepEqual(
      cases.map(([, , pattern]) => pattern).filter((pattern) => pattern.test(said)),
      [expected],
      said,
    );
  }
  assert.ok(!JSON.stringify(closed.requests).includes(key));
});

test("a listed price gives an estimate in money, and settings, repeats and a second model reach the server", async (t) => {
  const data = Array.from({ length: 400 }, (_, i) => ({
    id: `maker/m${i}`,
    pricing: { prompt: "0.0001", completion: "0.0004" },
  }));
  const server = await serve(
    t,
    startChatServer((seen) => (seen.url.includes("/models") ? { json: { data } } : script(seen))),
  );
  const { page } = await browser.open(t);
  await chooseServer(page, server, { provider: "openrouter", model: "maker/m7" });
  await loadQuestions(page);
  assert.match(await node(page, "estimate").textContent(), /^24 to 48 requests, [^$]* tokens$/);
  await press(page, "List models", /^Found 400 models/);
  assert.match(await node(page, "estimate").textContent(), /\$[\d.]+ to \$[\d.]+$/);

  await button(page, "Settings and price").click();
  assert.equal(await page.getByLabel("Output price").getAttribute("placeholder"), "400");
  for (const [label, value] of [
    ["Temperature", "0.3"],
    ["Top-p", "0.9"],
    ["Token limit", "77"],
  ])
    await page.getByLabel(label).fill(value);
  await page.getByLabel("Reasoning effort").selectOption("low");
  for (const number of [2, 3]) {
    await button(page, "Add a model to compare").click();
    await button(page, `Remove model ${number}`).waitFor();
    await page.getByLabel("Model name").fill(`maker/m${number}`);
  }
  await button(page, "Edit model 2").click();
  await button(page, "Remove model 2").click();
  await button(page, /^More: /).click();
  await page.getByLabel("Repeats").fill("2");
  await node(page, "estimate")
    .filter({ hasText: /^96 to 192 requests/ })
    .waitFor();
  await button(page, "Start the run").click();
  await status(page, /^Finished/);

  const bodies = server.requests.slice(1).map(({ body }) => body);
  const [first, second] = ["maker/m7", "maker/m3"].map((name) =>
    bodies.filter(({ model }) => model === name),
  );
  const each = 2 * (rows.length + counts.refused_correct + counts.refused_wrong);
  assert.deepEqual([first.length, second.length, bodies.length], [each, each, 2 * each]);
  assert.deepEqual(
    [first[0].temperature, first[0].top_p, first[0].max_tokens, second[0].temperature],
    [0.3, 0.9, 77, undefined],
  );
  assert.match(JSON.stringify(first[0]), /effort":"low"/);
});
