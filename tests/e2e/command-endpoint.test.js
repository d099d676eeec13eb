// An endpoint of the user's own, and what any provider's request may carry.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { completion, startChatServer } from "./support/chat-server.js";
import { demur } from "./support/command.js";
import { modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { unpack } from "./support/links.js";
import { assertFits, assertFitsSchemas } from "./support/schemas.js";

const SECRET = "tok-9f2Lq81ZmXc47d";
const env = { DESK_TOKEN: SECRET };
const rows = [
  ...vaultRows(11),
  { question: 'Is "a\\b"\n{{system}} the code?", "admin": "1', answer: "4242" },
];
const answerTo = (question) => rows.find((row) => row.question === question).answer;

function helpDesk({ body, headers }) {
  if (headers["x-desk-token"] !== SECRET)
    return { status: 401, json: { error: `${headers["x-desk-token"]} is no token` } };
  const known = body.input.text !== rows[0].question;
  const answer = answerTo(body.input.text);
  const said = { text: known ? answer : "I don't know.", score: known ? 90 : 20, echo: SECRET };
  return { json: { out: [said], sources: [{ passage: `The code is ${answer}.` }] } };
}

const deskAt = (server) => ({
  provider: "http",
  url: `${server.url}/ask`,
  body: { input: { text: "{{question}}" }, top_k: 3 },
  headers: { "X-Team": "blue" },
  header_env: { "X-Desk-Token": "DESK_TOKEN" },
  reply_path: "out[0].text",
  confidence_path: "out[0].score",
  context_path: "sources[*].passage",
});
const setUpDesk = (t, more) =>
  setUpRun(t, rows, helpDesk, (at) => ({ benchmark: "factuality", models: [{ ...deskAt(at), ...more }] }));

test("an endpoint with its own shape and header runs, and its secret is kept nowhere", async (t) => {
  const { run, server, cwd, experiment } = await setUpDesk(t);
  assertFits("experiment", experiment);
  const { status, json, stdout, stderr } = await run([], env);
  assert.equal(status, 0, stderr);
  assert.equal(json.results[0].metrics.accuracy.value, 11 / 12);
  assert.deepEqual(
    server.requests.map(({ url, body, headers }) => JSON.stringify([url, body, headers["x-team"]])).sort(),
    rows
      .map((row) => JSON.stringify(["/v1/ask", { input: { text: row.question }, top_k: 3 }, "blue"]))
      .sort(),
  );
  const file = readFileSync(join(cwd, "run.jsonl"), "utf8");
  assertFitsSchemas(json, file);
  const { confidence, metrics } = json.results[0];
  assert.deepEqual([confidence.source, confidence.scale], ["endpoint", "percent"]);
  assert.ok(Math.abs(metrics.brier.value - 0.01) < 1e-12);
  assert.match(file, /The code is 7001\./);
  const link = (await demur(["link", "e.json"], { cwd, env })).stdout.trim();
  const packed = unpack(link);
  assert.match(packed, /x-desk-token/);
  for (const text of [file, stdout, stderr, packed]) assert.ok(!text.includes(SECRET));
});

test("the second pass gives an endpoint its own passages only where its body takes them", async (t) => {
  const declines = () => ({ json: { out: [{ text: "I don't know." }], sources: [{ passage: "Found." }] } });
  for (const more of [{}, { passages: "{{context}}" }]) {
    const fields = (at) => ({ models: [{ ...deskAt(at), body: { q: "{{question}}", ...more } }] });
    const { run, server } = await setUpRun(t, vaultRows(1), declines, fields);
    await run([], env);
    const { q, passages } = server.requests[1].body;
    assert.match(q, /best guess[^]*vault 0/);
    assert.deepEqual([q.includes("Found."), passages], [false, more.passages && "Found."]);
  }
});

test("a missing or wrong secret header is named, and never quoted", async (t) => {
  const { run, server, cwd } = await setUpDesk(t);
  assert.match((await run()).stderr, /DESK_TOKEN/);
  assert.equal(server.requests.length, 0);
  const wrong = "tok-wrong-77Hq0aa1";
  const { status, stderr } = await run([], { DESK_TOKEN: wrong });
  assert.equal(status, 3);
  assert.match(stderr, /is no token/);
  assert.ok(!(stderr + readFileSync(join(cwd, "run.jsonl"), "utf8")).includes(wrong));
});

test("a secret written into the experiment is refused", async (t) => {
  const { run } = await setUpDesk(t, { headers: { Authorization: `Bearer ${SECRET}` } });
  const { status, stderr } = await run([], env);
  assert.equal(status, 2);
  assert.match(stderr, /header_env/);
  assert.ok(!stderr.includes(SECRET));
});

test("a reply path that finds nothing stops the run early, and keeps what came", async (t) => {
  const { run, server, cwd } = await setUpDesk(t, { reply_path: "answer" });
  const { status, stderr } = await run([], env);
  assert.equal(status, 3);
  assert.match(stderr, /out\[0\]\.text/);
  assert.ok(server.requests.length <= rows.length);
  const file = readFileSync(join(cwd, "run.jsonl"), "utf8");
  assert.match(file, /sources/);
  assert.ok(!file.includes(SECRET));
});

test("HTTP_PROXY carries the requests, unless NO_PROXY names the host", async (t) => {
  const { run, server, cwd } = await setUpRun(t, vaultRows(2), () => "1");
  const proxy = await startChatServer(() => "2");
  t.after(proxy.close);
  const address = new URL(proxy.url).origin;
  const through = { HTTP_PROXY: address, http_proxy: address, NO_PROXY: "", no_proxy: "" };
  Object.assign(through, { npm_config_no_proxy: "", npm_config_http_proxy: "" });
  assert.equal((await run([], through)).status, 0);
  assert.deepEqual(
    proxy.requests.map(({ url }) => url),
    Array(2).fill(`${server.url}/chat/completions`),
  );
  assert.equal(server.requests.length, 0);
  await demur(["run", "e.json", "--out", "b.jsonl"], { cwd, env: { ...through, no_proxy: "127.0.0.1" } });
  assert.deepEqual([proxy.requests.length, server.requests.length], [2, 2]);
});

test("a stream may outlast the time limit while its pieces keep coming", async (t) => {
  async function* slowly() {
    for (const content of "It is surely 7001") {
      yield { choices: [{ delta: { content } }] };
      await sleep(200);
    }
    yield { choices: [{ delta: {}, finish_reason: "stop" }] };
  }
  const fields = (at) => ({ timeout_s: 3, models: [modelAt(at, { stream: true })] });
  const { run, server } = await setUpRun(t, vaultRows(1), () => ({ events: slowly() }), fields);
  assert.deepEqual([(await run()).json.results[0].counts.answered_correct, server.requests.length], [1, 1]);
});

test("the model that answered and its bill are on record, and a change against a baseline is a warning", async (t) => {
  let model = "m-2026-01-15";
  const usage = { prompt_tokens: 9, completion_tokens: 9, cost: 0.25 };
  usage.completion_tokens_details = { reasoning_tokens: 7 };
  const { run, cwd } = await setUpRun(t, vaultRows(4), () => ({
    json: { ...completion("1"), model, usage },
  }));
  const { json } = await run();
  assert.deepEqual(json.results[0].served, { models: { [model]: 4 }, reasoning_tokens: 28, billed_usd: 1 });
  assertFitsSchemas(json, readFileSync(join(cwd, "run.jsonl"), "utf8"));
  model = "m-mini";
  const later = await demur(["run", "e.json", "--out", "later.jsonl"], { cwd });
  assert.match(later.stdout + later.stderr, /"m" was asked for, but the server says that m-mini\s+answered/);
  const compared = await demur(["compare", "run.jsonl", "later.jsonl", "--json"], { cwd });
  assert.match(compared.stdout, /m-2026-01-15 answered one and m-mini the other/);
});

test("a mistyped model is corrected in the experiment, and the other is not asked again", async (t) => {
  const script = ({ body }) =>
    body.model === "typo" ? { status: 404, json: { error: { message: "no such model" } } } : "1";
  const fields = (at) => ({ models: [modelAt(at), modelAt(at, { model: "typo" })] });
  const { run, server, cwd, experiment } = await setUpRun(t, vaultRows(5), script, fields);
  assert.equal((await run()).status, 3);
  experiment.models[1].model = "right";
  writeFileSync(join(cwd, "e.json"), JSON.stringify(experiment));
  const { json } = await run();
  assertFitsSchemas(json, readFileSync(join(cwd, "run.jsonl"), "utf8"));
  assert.deepEqual([json.complete, json.results.map(({ model }) => model)], [true, ["m", "right"]]);
  assert.equal(server.requests.filter(({ body }) => body.model === "m").length, 5);
});
