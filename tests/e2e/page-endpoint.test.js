// An endpoint with a JSON shape and a secret header of its own, from a curl command to a result and a link.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  nextFrame,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { serve } from "./support/chat-server.js";
import { until } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { unpack } from "./support/links.js";

const browser = await sharedBrowser();

const SECRET = "senders-7f3a9c1e55";
const ROWS = [...vaultRows(5), { question: 'Is "a\\b", "admin": true, a {{system}} code?', answer: "4471" }];

/** It takes only the `secrets`, and repeats any other in its error. It knows every answer but the first. */
const assistant =
  (...secrets) =>
  ({ body, headers }) => {
    if (!secrets.includes(headers["x-api-key"]))
      return { status: 401, json: { error: { message: `${headers["x-api-key"]} is not known here` } } };
    const row = ROWS.slice(1).find(({ question }) => question === body.input.query);
    return {
      json: {
        message: "Your request was served",
        data: { said: row?.answer ?? "Zorblatt", sure: row ? 0.875 : 0.25 },
        sources: [{ text: "The first passage." }, { text: "The second passage." }],
      },
    };
  };

async function pasteCurl(page, server, secret = SECRET) {
  await page.getByRole("radio", { name: "Server", exact: true }).check();
  await node(page, "model-provider").selectOption("http");
  await node(page, "model-curl").fill(
    [
      `curl '${server.url}/ask'`,
      "-H 'Content-Type: application/json'",
      `-H 'X-Api-Key: ${secret}'`,
      "-H 'x-team: search'",
      `--data-raw '{"input": {"query": "Where is my parcel?"}, "top_k": 2}'`,
    ].join(" \\\n  "),
  );
  await node(page, "model-read-curl").click();
  await says(page, "model-feedback", /^Read it/);
}

async function chooseRows(page) {
  await page.getByRole("radio", { name: /^Factuality/ }).check();
  await chooseQuestions(page, "mine.jsonl", jsonLines(ROWS));
  await says(page, "rows-read", "Read 6");
}

const secretField = (page, server) => node(page, `model-key/${new URL(server.url).origin} x-api-key`);

function assertAskedEveryRow(requests, secret) {
  const inOrder = (bodies) => bodies.sort((a, b) => a.input.query.localeCompare(b.input.query));
  assert.deepEqual(
    inOrder(requests.map(({ body }) => body)),
    inOrder(ROWS.map(({ question }) => ({ input: { query: question }, top_k: 2 }))),
  );
  for (const { url, headers } of requests)
    assert.deepEqual(
      [url, headers["x-api-key"], headers["x-team"], headers.authorization],
      ["/v1/ask", secret, "search", undefined],
    );
}

test("a curl command and one question lead to a finished run, whose file and link hold no secret", async (t) => {
  const server = await serve(t, assistant(SECRET));
  const { page } = await browser.open(t);
  await chooseRows(page);
  await pasteCurl(page, server);
  assert.equal(await node(page, "model-url").inputValue(), `${server.url}/ask`);
  assert.deepEqual(JSON.parse(await node(page, "model-body").inputValue()), {
    input: { query: "{{question}}" },
    top_k: 2,
  });
  assert.equal(await secretField(page, server).inputValue(), SECRET);
  assert.equal(await node(page, "model-question").inputValue(), "Where is my parcel?");
  assert.equal(server.requests.length, 0);

  await node(page, "model-question").fill("Is anyone there?");
  await node(page, "model-test").click();
  await says(page, "model-sample", '"said": "Zorblatt"');
  assert.deepEqual(
    server.requests.splice(0).map(({ body }) => body.input.query),
    ["Is anyone there?"],
  );
  assert.equal(await node(page, "model-reply-path").inputValue(), "data.said");
  await node(page, "model-confidence-path").selectOption("data.sure");
  await node(page, "model-context-path").selectOption("sources[*].text");
  await node(page, "model-name").fill("helpdesk");
  await button(page, "Start the run").click();
  await status(page, /^Finished · 6 of 6/);
  await says(page, "results", "helpdesk on mine.jsonl");
  await says(page, "reading", "83 right, 17 wrong");
  assertAskedEveryRow(server.requests, SECRET);

  const file = await saveRun(page);
  const replies = file.split("\n").filter((line) => line.startsWith('{"type":"reply"'));
  assert.equal(replies.length, 6);
  for (const reply of replies) assert.match(reply, /The first passage\..*The second passage\./);
  assert.equal(replies.filter((reply) => reply.includes("0.875")).length, 5);
  await node(page, "tab/share").check();
  await says(page, "share/url", "#result/");
  for (const shared of [file, unpack(await node(page, "share/url").textContent())]) {
    assert.ok(shared.includes("x-api-key"));
    assert.ok(!shared.includes(SECRET));
  }
});

test("a link shows its headers and body, and sends nothing until the receiver runs it with their own secret", async (t) => {
  const server = await serve(t, assistant("receivers-20b6d4"));
  const { page: sender } = await browser.open(t);
  await chooseRows(sender);
  await pasteCurl(sender, server);
  await node(sender, "model-reply-path").fill("data.said");
  await button(sender, "Send this set-up as a link").click();
  await sender.getByRole("checkbox", { name: "Put my questions in the link" }).check();
  await says(sender, "share-setup/holds", "Those questions themselves");
  await says(sender, "share-setup/url", "#run/");
  const url = await node(sender, "share-setup/url").textContent();
  assert.ok(!unpack(url).includes(SECRET));

  const { page, requests } = await browser.open(t, { at: url });
  const shown = await node(page, "link/requests").textContent();
  for (const part of [
    `${server.url}/ask`,
    "x-team: search",
    "x-api-key: (a secret",
    '"query":"{{question}}"',
  ])
    assert.ok(shown.includes(part), `${part} is not in ${shown}`);
  assert.equal(await secretField(page, server).inputValue(), "");
  await secretField(page, server).fill("receivers-20b6d4");
  await nextFrame(page);
  assert.equal(await node(page, "model-test").count(), 0);
  assert.deepEqual(
    requests.filter((address) => address.startsWith(server.url)),
    [],
  );
  await button(page, new RegExp(`^Run it\\. Contacts ${new URL(server.url).origin}\\.`)).click();
  await status(page, /^Finished · 6 of 6/);
  assertAskedEveryRow(server.requests, "receivers-20b6d4");
});

test("a secret header is in no error, and does not follow the address to another origin", async (t) => {
  const [server, other] = [await serve(t, assistant()), await serve(t, assistant("other-91c07e"))];
  const { page } = await browser.open(t);
  await pasteCurl(page, server);
  await node(page, "model-test").click();
  await says(page, "model-feedback", "is not known here");
  assert.equal(server.requests[0].headers["x-api-key"], SECRET);
  assert.ok(!(await node(page, "model-feedback").textContent()).includes(SECRET));

  await node(page, "model-url").fill(`${other.url}/ask`);
  assert.equal(await secretField(page, other).inputValue(), "");
  await secretField(page, other).fill("other-91c07e");
  await node(page, "model-test").click();
  await says(page, "model-sample", "Zorblatt");
  assert.deepEqual(
    other.requests.map(({ headers }) => headers["x-api-key"]),
    ["other-91c07e"],
  );
});

test("a chat server gets the headers, secret headers and fields that were added, and streams its reply", async (t) => {
  const choices = [
    { delta: { content: "Hello, " } },
    { delta: { content: "€€" } },
    { finish_reason: "stop" },
  ];
  const server = await serve(t, () => ({ events: choices.map((choice) => ({ choices: [choice] })) }));
  const { page } = await browser.open(t);
  await chooseServer(page, server, { key: "sk-page-test" });
  await node(page, "model-settings").click();
  await node(page, "model-headers").fill("X-Team: search");
  await node(page, "model-secret-headers").fill("X-Api-Key");
  await secretField(page, server).fill(SECRET);
  await node(page, "model-extra-body").fill('{"top_k": 2}');
  await node(page, "model-stream").selectOption("yes");
  await chooseRows(page);
  await button(page, "Start the run").click();
  await status(page, /^Finished · 6 of 6/);
  assert.deepEqual(
    server.requests.map(({ headers, body }) => [
      headers.authorization,
      headers["x-team"],
      headers["x-api-key"],
      body.top_k,
      body.stream,
    ]),
    Array(6).fill(["Bearer sk-page-test", "search", SECRET, 2, true]),
  );
  const saved = await saveRun(page);
  assert.equal(saved.match(/"text":"Hello, €€"/g).length, 6);
  assert.ok(!saved.includes(SECRET));
});

test("Forget in mid-run stops a secret header from being sent", async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const server = await serve(t, async (request) => (await released, assistant(SECRET)(request)));
  const { page } = await browser.open(t);
  await pasteCurl(page, server);
  await node(page, "model-reply-path").fill("data.said");
  await button(page, "Start the run").click();
  await until(() => server.requests.length > 0);
  await button(page, "What is sent where").click();
  await page.getByRole("button", { name: /^Forget/ }).click();
  await nextFrame(page);
  release();
  await status(page, /^Incomplete · 16 of/);
  assert.equal(server.requests.length, 16);
});

for (const [what, fillIn] of [
  ["the connection test", chooseServer],
  ["an endpoint's trial question", pasteCurl],
]) {
  test(`Stop ends ${what} while the server hangs`, async (t) => {
    const server = await serve(t, () => new Promise(() => {}));
    const { page } = await browser.open(t);
    await fillIn(page, server);
    await node(page, "model-test").click();
    await until(() => server.requests.length > 0);
    const [ended] = await Promise.all([page.waitForEvent("requestfailed"), node(page, "model-stop").click()]);
    assert.equal(ended.failure().errorText, "net::ERR_ABORTED");
    await nextFrame(page);
    assert.equal(await node(page, "model-feedback").textContent(), "Stopped.");
    assert.equal(await node(page, "model-stop").count(), 0);
    assert.equal(server.requests.length, 1);
  });
}
