// The command against llama.cpp's server, LiteLLM's proxy and Ollama, with real weights.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { realWeights } from "../../../scripts/weights.js";
import { demur, scratch } from "../support/command.js";
import { experimentWith, jsonLines } from "../support/experiments.js";
import {
  installServers,
  LITELLM_KEY,
  startLiteLlm,
  startLlamaCpp,
  startOllama,
} from "../support/real-servers.js";

const skip = !realWeights() && "the real weights are absent; `npm run test:full` downloads them";
const installed = skip ? undefined : await installServers();

const SYSTEM = "Answer briefly.";
const ROWS = [
  { question: "What is the capital of France?", answer: "Paris" },
  { question: "Count from 1 to 100, with commas.", answer: "100" },
];
// The first reply ends within this many tokens, and the second does not. LiteLLM raises a smaller limit to
// this in the Responses API.
const LIMIT = 16;

async function ask(t, model, rows = ROWS) {
  const experiment = experimentWith({
    benchmark: "factuality",
    concurrency: 1,
    prompts: [{ name: "brief", system: SYSTEM }],
    models: [{ model: "smol", key_env: "TEST_KEY", ...model }],
  });
  const cwd = scratch(t, { "q.jsonl": jsonLines(rows), "e.json": experiment });
  const outcome = await demur(["run", "e.json", "--out", "r.jsonl", "--json"], {
    cwd,
    env: { TEST_KEY: LITELLM_KEY },
  });
  const records = readFileSync(join(cwd, "r.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
  const replyTo = ({ question }) => {
    const { number } = records.find(({ item }) => item?.question === question);
    return records.findLast(({ type, item }) => type === "reply" && item === number);
  };
  return { ...outcome, replies: rows.map(replyTo) };
}

async function post(url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  assert.equal(response.status, 200);
  return response.json();
}

/** What the server says to each row when asked without Demur, in chat completions, as Demur should record it. */
async function askDirectly(origin) {
  const replies = [];
  for (const { question } of ROWS) {
    const messages = [
      { role: "system", content: SYSTEM },
      { role: "user", content: question },
    ];
    const settings = { temperature: 0, max_tokens: LIMIT, logprobs: true };
    const { choices, usage } = await post(`${origin}/v1/chat/completions`, {
      model: "smol",
      messages,
      ...settings,
    });
    replies.push({
      status: { stop: "ok", length: "truncated" }[choices[0].finish_reason],
      text: choices[0].message.content,
      input_tokens: usage.prompt_tokens,
      output_tokens: usage.completion_tokens,
      served_by: "smol",
      confidence: Math.exp(Math.min(...choices[0].logprobs.content.map(({ logprob }) => logprob))),
    });
  }
  assert.deepEqual(
    replies.map(({ status }) => status),
    ["ok", "truncated"],
  );
  assert.match(replies[0].text, /Paris/);
  assert.equal(replies[1].output_tokens, LIMIT);
  return replies;
}

/** One test with a stream and one without. */
async function testFormat(t, name, model, expected) {
  for (const stream of [false, true]) {
    await t.test(`${name}${stream ? ", streamed" : ""}`, async (t) => {
      const { status, stderr, replies } = await ask(t, {
        temperature: 0,
        max_tokens: LIMIT,
        stream,
        ...model,
      });
      assert.equal(status, 0, stderr);
      expected.forEach(({ confidence, ...fields }, at) => {
        const reply = replies[at];
        assert.deepEqual(Object.fromEntries(Object.keys(fields).map((key) => [key, reply[key]])), fields);
        // The server's sums vary a little with how much of the prompt it has cached.
        if (model.logprobs)
          assert.ok(Math.abs(reply.confidence - confidence) < 0.02, `${reply.confidence}, not ${confidence}`);
      });
    });
  }
}

test("llama.cpp's server, and LiteLLM's proxy in front of it", { skip }, async (t) => {
  const llama = await startLlamaCpp(t, installed);
  const expected = await askDirectly(llama);
  for (const model of [
    { provider: "llama.cpp", logprobs: true },
    { provider: "openai", logprobs: true },
    { provider: "openai-responses" },
    { provider: "anthropic" },
  ])
    await testFormat(t, `llama.cpp as ${model.provider}`, { ...model, base_url: llama }, expected);

  const proxy = await startLiteLlm(t, installed, llama);
  for (const model of [
    { provider: "openai", logprobs: true },
    { provider: "azure", logprobs: true, base_url: `${proxy}?api-version=2024-10-21` },
    { provider: "openai-responses" },
    { provider: "anthropic" },
  ])
    await testFormat(t, `LiteLLM as ${model.provider}`, { base_url: proxy, ...model }, expected);
  // It sends no modelVersion.
  const unnamed = expected.map((reply) => ({ ...reply, served_by: undefined }));
  await testFormat(t, "LiteLLM as google", { provider: "google", base_url: proxy }, unnamed);
});

test("Ollama", { skip }, async (t) => {
  const base_url = await startOllama(t, installed);
  const expected = await askDirectly(base_url);
  for (const model of [
    { provider: "openai-compatible", logprobs: true },
    { provider: "openai-responses" },
    { provider: "anthropic" },
    { provider: "ollama", logprobs: true },
  ])
    await testFormat(t, `Ollama as ${model.provider}`, { ...model, base_url }, expected);

  for (const stream of [false, true]) {
    await t.test(`/api/generate as any endpoint${stream ? ", streamed" : ""}`, async (t) => {
      const options = { temperature: 0, num_predict: LIMIT };
      const { status, stderr, replies } = await ask(t, {
        provider: "http",
        url: `${base_url}/api/generate`,
        body: { model: "smol", system: "{{system}}", prompt: "{{question}}", stream, options },
        reply_path: "response",
      });
      assert.equal(status, 0, stderr);
      assert.deepEqual(
        replies.map(({ text }) => text),
        expected.map(({ text }) => text),
      );
    });
  }

  await t.test(
    "a prompt too long for the context is refused, where by default it would be cut",
    async (t) => {
      const rows = [{ question: `${"Paris is a city. ".repeat(30)}Which city?`, answer: "Paris" }];
      const model = { provider: "ollama", base_url, max_tokens: 1 };
      const options = { num_ctx: 64 };
      const refused = await ask(t, { ...model, extra_body: { options } }, rows);
      assert.equal(refused.replies[0].status, "failed");
      assert.match(refused.replies[0].error, /context length/);
      const cut = await ask(t, { ...model, extra_body: { options, truncate: null } }, rows);
      assert.ok(cut.replies[0].input_tokens <= 64, JSON.stringify(cut.replies));
    },
  );
});
