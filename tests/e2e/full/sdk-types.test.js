// The command's requests and batch files, and the replies that it reads, against the official SDKs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import ts from "typescript";
import { run } from "../../../scripts/shell.js";
import { provide } from "../../../scripts/toolchain.js";
import { demur, root, scratch } from "../support/command.js";
import { experimentWith, jsonLines, vaultRows } from "../support/experiments.js";

const SDKS = [
  "openai@6.49.0",
  "@anthropic-ai/sdk@1.25.0",
  // For the version of the API that Demur asks for, 2023-06-01. The next has no temperature or top-p.
  "anthropic-2023@npm:@anthropic-ai/sdk@0.137.0",
  "@google/genai@2.32.0",
  "ollama@0.6.4",
];
const sdks = await provide("sdks", SDKS.join(" "), (folder) => {
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["install", "--prefix", folder, ...quietly, ...SDKS]);
});
const sdk = createRequire(join(sdks, "package.json"));

const KEY = "sk-test-0123456789";
const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];

/** Copies of `value`, each with a field of no API in one of its objects. */
function withStrayField(value) {
  if (typeof value !== "object" || value === null) return [];
  const isList = Array.isArray(value);
  const deeper = Object.entries(value).flatMap(([name, inner]) =>
    withStrayField(inner).map((copy) => (isList ? value.with(name, copy) : { ...value, [name]: copy })),
  );
  return isList ? deeper : [{ ...value, stray_field: 1 }, ...deeper];
}

/** What TypeScript says of each `[type, value]`: "" where the value satisfies the type. */
function typeErrors(t, declarations, claims) {
  const lines = claims.map(([type, value]) => `(${JSON.stringify(value)}) satisfies ${type};`);
  const folder = scratch(t, { "claims.mts": [...lines, declarations].join("\n") });
  symlinkSync(join(sdks, "node_modules"), join(folder, "node_modules"));
  const program = ts.createProgram([join(folder, "claims.mts")], {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    types: ["node"],
    typeRoots: [join(root, "node_modules", "@types")],
  });
  const errors = claims.map(() => "");
  for (const { file, start, messageText } of ts.getPreEmitDiagnostics(program)) {
    const message = ts.flattenDiagnosticMessageText(messageText, "\n");
    const line = file?.getLineAndCharacterOfPosition(start).line;
    assert.ok(line < claims.length, message);
    errors[line] += message;
  }
  return errors;
}

/** As a control, a stray field at any depth of any value must be an error. */
function assertTypes(t, declarations, claims) {
  assert.ok(claims.length > 0);
  const controls = claims.flatMap(([type, value]) => withStrayField(value).map((copy) => [type, copy]));
  const all = [...claims, ...controls];
  typeErrors(t, declarations, all).forEach((error, at) => {
    const claim = `${JSON.stringify(all[at][1])} as ${all[at][0]}`;
    if (at < claims.length) assert.equal(error, "", `${claim}: ${error}`);
    else assert.match(error, /stray_field/, `no stray field was seen in ${claim}`);
  });
}

// Every reply below says this, and its least likely token has this log-probability.
const SAID = { status: "ok", text: "7001", input_tokens: 40, output_tokens: 5, served_by: "served" };
const LEAST = -0.5;
const THOUGHT = "Let me see.";
const TOKENS = [
  { token: "70", logprob: LEAST },
  { token: "01", logprob: -0.25 },
];
const OPENAI_TOKENS = TOKENS.map((each) => ({
  ...each,
  bytes: [...Buffer.from(each.token)],
  top_logprobs: [],
}));

const asEvents = (events) =>
  events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");

// Each format declares the types Sent, Reply and StreamEvent. `reply(isCut)` and `events(isCut)` are of the
// last two, and `read` is what the command must take from them besides SAID.
const chat = {
  types: `import type OpenAI from "openai";
    type Sent = OpenAI.ChatCompletionCreateParams;
    type Reply = OpenAI.ChatCompletion;
    type StreamEvent = OpenAI.ChatCompletionChunk;`,
  read: { reasoning_tokens: 3, confidence: Math.exp(LEAST) },
  reply: (isCut) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1,
    model: "served",
    choices: [
      {
        index: 0,
        message: { role: "assistant", content: "7001", refusal: null },
        logprobs: { content: OPENAI_TOKENS, refusal: null },
        finish_reason: isCut ? "length" : "stop",
      },
    ],
    usage: {
      prompt_tokens: 40,
      completion_tokens: 5,
      total_tokens: 45,
      completion_tokens_details: { reasoning_tokens: 3 },
    },
  }),
  events(isCut) {
    const { choices, usage, ...head } = { ...chat.reply(isCut), object: "chat.completion.chunk" };
    const chunk = (choice) => ({
      ...head,
      choices: [{ index: 0, finish_reason: null, ...choice }],
      usage: null,
    });
    return [
      ...OPENAI_TOKENS.map((each) =>
        chunk({ delta: { content: each.token }, logprobs: { content: [each], refusal: null } }),
      ),
      chunk({ delta: {}, finish_reason: choices[0].finish_reason }),
      { ...head, choices: [], usage },
    ];
  },
  stream: (events) => `${asEvents(events)}data: [DONE]\n\n`,
};

const responses = {
  // The SDK adds output_text itself.
  types: `import type OpenAI from "openai";
    type Sent = OpenAI.Responses.ResponseCreateParams;
    type Reply = Omit<OpenAI.Responses.Response, "output_text">;
    type AsSent<E> = E extends { response: unknown } ? Omit<E, "response"> & { response: Reply } : E;
    type StreamEvent = AsSent<OpenAI.Responses.ResponseStreamEvent>;`,
  read: { reasoning: THOUGHT, reasoning_tokens: 3, confidence: Math.exp(LEAST) },
  reply: (isCut) => ({
    id: "resp_1",
    object: "response",
    created_at: 1,
    model: "served",
    status: isCut ? "incomplete" : "completed",
    incomplete_details: isCut ? { reason: "max_output_tokens" } : null,
    ...{ error: null, instructions: null, metadata: null, temperature: null, top_p: null },
    ...{ parallel_tool_calls: true, tool_choice: "auto", tools: [] },
    output: [
      { type: "reasoning", id: "rs_1", summary: [{ type: "summary_text", text: THOUGHT }] },
      {
        type: "message",
        id: "msg_1",
        role: "assistant",
        status: isCut ? "incomplete" : "completed",
        content: [{ type: "output_text", text: "7001", annotations: [], logprobs: OPENAI_TOKENS }],
      },
    ],
    usage: {
      input_tokens: 40,
      input_tokens_details: { cached_tokens: 10, cache_write_tokens: 0 },
      output_tokens: 5,
      output_tokens_details: { reasoning_tokens: 3 },
      total_tokens: 45,
    },
  }),
  events(isCut) {
    const response = responses.reply(isCut);
    const begun = { ...responses.reply(false), status: "in_progress", output: [], usage: undefined };
    const place = { item_id: "msg_1", output_index: 1, content_index: 0 };
    return [
      { type: "response.created", response: begun },
      ...TOKENS.map((each) => ({
        type: "response.output_text.delta",
        ...place,
        delta: each.token,
        logprobs: [each],
      })),
      { type: `response.${response.status}`, response },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
  },
  stream: asEvents,
};

const anthropicTypes = (from) => `import type Anthropic from "${from}";
  type Sent = Anthropic.MessageCreateParams;
  type Reply = Anthropic.Message;
  type StreamEvent = Anthropic.RawMessageStreamEvent;
  type Batch = Anthropic.Messages.BatchCreateParams;
  type Result = Anthropic.Messages.MessageBatchIndividualResponse;`;

const ANTHROPIC_USAGE = {
  input_tokens: 25,
  cache_creation_input_tokens: 5,
  cache_read_input_tokens: 10,
  output_tokens: 5,
  output_tokens_details: { thinking_tokens: 3 },
  server_tool_use: null,
};
const anthropicStop = (stop_reason) => ({
  stop_reason,
  stop_sequence: null,
  stop_details: null,
  container: null,
});

const anthropic = {
  types: anthropicTypes("anthropic-2023"),
  read: { reasoning: THOUGHT, reasoning_tokens: 3 },
  reply: (isCut) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: "served",
    content: [
      { type: "thinking", thinking: THOUGHT, signature: "c2ln" },
      { type: "text", text: "7001", citations: null },
    ],
    ...anthropicStop(isCut ? "max_tokens" : "end_turn"),
    diagnostics: null,
    usage: { ...ANTHROPIC_USAGE, cache_creation: null, inference_geo: null, service_tier: null, speed: null },
  }),
  events(isCut) {
    const whole = anthropic.reply(isCut);
    const usage = { ...whole.usage, output_tokens: 1, output_tokens_details: null };
    const block = (index, content_block, deltas) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
    return [
      { type: "message_start", message: { ...whole, content: [], stop_reason: null, usage } },
      ...block(0, { type: "thinking", thinking: "", signature: "" }, [
        { type: "thinking_delta", thinking: THOUGHT },
        { type: "signature_delta", signature: "c2ln" },
      ]),
      ...block(
        1,
        { type: "text", text: "", citations: null },
        TOKENS.map(({ token }) => ({ type: "text_delta", text: token })),
      ),
      {
        type: "message_delta",
        delta: anthropicStop(whole.stop_reason),
        usage: { ...ANTHROPIC_USAGE, input_tokens: null, cache_read_input_tokens: null },
      },
      { type: "message_stop" },
    ];
  },
  stream: asEvents,
};

const geminiCandidate = (parts, tokens) => ({
  index: 0,
  content: { role: "model", parts },
  logprobsResult: {
    chosenCandidates: tokens.map(({ token, logprob }) => ({ token, logProbability: logprob })),
  },
});

const gemini = {
  // The SDK has no type for a whole body: the test of addresses holds Demur's against one that it sends.
  // Demur departs from it in one way, and writes the names of ThinkingLevel in lower case.
  types: `import type * as G from "@google/genai";
    type Plain<T> = T extends G.ThinkingLevel ? Lowercase<\`\${T}\`> : T extends string ? \`\${T}\`
      : T extends object ? { [K in keyof T]: Plain<T[K]> } : T;
    type Sent = Plain<{ contents: G.Content[]; systemInstruction?: G.Content; generationConfig?: G.GenerationConfig }>;
    type Reply = Plain<Pick<G.GenerateContentResponse, "candidates" | "usageMetadata" | "modelVersion">>;
    type StreamEvent = Reply;`,
  read: { reasoning: THOUGHT, reasoning_tokens: 3, confidence: Math.exp(LEAST) },
  reply: (isCut, parts = [{ text: THOUGHT, thought: true }, { text: "7001" }], tokens = TOKENS) => ({
    candidates: [{ ...geminiCandidate(parts, tokens), finishReason: isCut ? "MAX_TOKENS" : "STOP" }],
    usageMetadata: {
      promptTokenCount: 40,
      candidatesTokenCount: 2,
      thoughtsTokenCount: 3,
      totalTokenCount: 45,
    },
    modelVersion: "served",
  }),
  events: (isCut) => [
    { candidates: [geminiCandidate([{ text: THOUGHT, thought: true }, { text: "70" }], [TOKENS[0]])] },
    gemini.reply(isCut, [{ text: "01" }], [TOKENS[1]]),
  ],
  stream: asEvents,
};

const ollama = {
  // The SDK's ChatRequest lacks `truncate`: real-servers.test.js shows that the server obeys it.
  types: `import type { ChatRequest, ChatResponse } from "ollama";
    type Sent = ChatRequest & { truncate: false };
    type Reply = Omit<ChatResponse, "created_at"> & { created_at: string };
    type StreamEvent = Partial<Reply>;`,
  read: { reasoning: THOUGHT, confidence: Math.exp(LEAST) },
  reply: (isCut) => ({
    model: "served",
    created_at: "2025-01-01T00:00:00Z",
    message: { role: "assistant", content: "7001", thinking: THOUGHT },
    done: true,
    done_reason: isCut ? "length" : "stop",
    ...{ total_duration: 4, load_duration: 1, prompt_eval_duration: 1, eval_duration: 1 },
    prompt_eval_count: 40,
    eval_count: 5,
    logprobs: TOKENS,
  }),
  events(isCut) {
    const piece = (message) => ({
      model: "served",
      message: { role: "assistant", content: "", ...message },
      done: false,
    });
    return [
      piece({ thinking: THOUGHT }),
      ...TOKENS.map((each) => ({ ...piece({ content: each.token }), logprobs: [each] })),
      { ...ollama.reply(isCut), message: piece().message, logprobs: undefined },
    ];
  },
  stream: jsonLines,
};

/** Keeps each request, and replies in `format`. The model "cut" is cut short, and "older" is refused once. */
async function startRecorder(t, format) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = await json(request);
    const model = body.model ?? /models\/([^:]+):/.exec(url)[1];
    const isRefused = model === "older" && !requests.some((earlier) => earlier.model === model);
    const streams = body.stream === true || url.includes(":stream");
    requests.push({ url, headers, body, model, streams });
    const isCut = model.startsWith("cut");
    const isEvents = streams && format !== ollama;
    response.writeHead(isRefused ? 400 : 200, {
      "content-type": isEvents ? "text/event-stream" : "application/json",
    });
    if (isRefused)
      response.end(JSON.stringify({ error: { message: "This kind of thinking is not supported." } }));
    else response.end(streams ? format.stream(format.events(isCut)) : JSON.stringify(format.reply(isCut)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

const SAMPLING = { temperature: 0.5, top_p: 0.9 };
const SETTINGS = [
  { model: "plain" },
  { model: "sampled", ...SAMPLING, max_tokens: 100 },
  { model: "scored", logprobs: true, stream: false },
  { model: "scored-stream", logprobs: true, stream: true },
  { model: "cut", stream: false },
  { model: "cut-stream", stream: true },
  ...EFFORTS.map((effort) => ({ model: `effort-${effort}`, reasoning_effort: effort })),
];
// Anthropic has no log-probabilities.
const settingsFor = (provider) =>
  SETTINGS.map((each) => (provider === "anthropic" ? { ...each, logprobs: undefined } : each));

const parseLines = (text) => text.trim().split("\n").map(JSON.parse);

function setUp(t, models) {
  const experiment = experimentWith({
    benchmark: "factuality",
    models: models.map((model) => ({ ...model, key_env: "TEST_KEY" })),
  });
  const cwd = scratch(t, { "q.jsonl": jsonLines(vaultRows(1)), "e.json": experiment });
  return {
    cwd,
    command: (...words) => demur([...words, "--json"], { cwd, env: { TEST_KEY: KEY } }),
    replies: () =>
      parseLines(readFileSync(join(cwd, "r.jsonl"), "utf8"))
        .filter(({ type }) => type === "reply")
        .sort((a, b) => a.model - b.model),
  };
}

async function ask(t, models) {
  const { command, replies } = setUp(t, models);
  const { status, stderr } = await command("run", "e.json", "--out", "r.jsonl");
  assert.equal(status, 0, stderr);
  return replies();
}

function assertRead(reply, read, { model, logprobs }) {
  const { confidence, ...expected } = {
    ...SAID,
    ...read,
    ...(model.startsWith("cut") && { status: "truncated" }),
  };
  for (const [name, value] of Object.entries(expected)) assert.equal(reply[name], value, `${model}: ${name}`);
  if (logprobs) assert.ok(Math.abs(reply.confidence - confidence) < 1e-4, `${model}: ${reply.confidence}`);
  else assert.equal(reply.confidence, undefined);
}

// Each has the text that its requests must hold somewhere, so that no setting passes by being left out.
const CHAT_FIELDS = [
  '"top_p":0.9',
  '"max_completion_tokens":100',
  '"logprobs":true',
  '"reasoning_effort":"max"',
  '"include_usage":true',
];
const PROVIDERS = {
  openai: [chat, CHAT_FIELDS],
  azure: [chat, CHAT_FIELDS],
  "openai-responses": [
    responses,
    ['"top_p":0.9', '"max_output_tokens":100', "output_text.logprobs", '"effort":"max"'],
  ],
  anthropic: [
    anthropic,
    ['"top_p":0.9', '"max_tokens":100', '"disabled"', '"effort":"max"', '"budget_tokens"'],
  ],
  google: [
    gemini,
    [
      '"topP":0.9',
      '"maxOutputTokens":100',
      '"responseLogprobs"',
      '"thinkingLevel"',
      '"thinkingBudget":16384',
    ],
  ],
  ollama: [ollama, ['"top_p":0.9', '"num_predict":100', '"logprobs":true', '"think":"high"', '"think":true']],
};

for (const [provider, [format, fields]] of Object.entries(PROVIDERS)) {
  test(`${provider}: requests have the SDK's types, and replies of its types are read`, async (t) => {
    const { origin, requests } = await startRecorder(t, format);
    const settings = [...settingsFor(provider), { model: "older", reasoning_effort: "high" }];
    const replies = await ask(
      t,
      settings.map((each) => ({ provider, base_url: origin, ...each })),
    );
    assert.equal(requests.length, settings.length + 1);
    assert.equal(replies.length, settings.length);
    settings.forEach((each, at) => assertRead(replies[at], format.read, each));
    for (const { model, stream } of settings.filter((each) => "stream" in each))
      assert.equal(requests.find((request) => request.model === model).streams, stream);

    const bodies = requests.map(({ body }) => body);
    for (const field of fields) assert.ok(JSON.stringify(bodies).includes(field), field);
    assertTypes(t, format.types, [
      ...bodies.map((body) => ["Sent", body]),
      ...[false, true].flatMap((isCut) => [
        ["Reply", format.reply(isCut)],
        ...format.events(isCut).map((event) => ["StreamEvent", event]),
      ]),
    ]);
  });
}

test("anthropic: only the temperature and top-p are unknown to the newest SDK", async (t) => {
  const { origin, requests } = await startRecorder(t, anthropic);
  await ask(
    t,
    settingsFor("anthropic").map((each) => ({ provider: "anthropic", base_url: origin, ...each })),
  );
  const types = anthropicTypes("@anthropic-ai/sdk");
  const unsampled = requests.map(({ body }) => ({ ...body, temperature: undefined, top_p: undefined }));
  assertTypes(
    t,
    types,
    unsampled.map((body) => ["Sent", body]),
  );
  for (const [name, value] of Object.entries(SAMPLING))
    assert.match(typeErrors(t, types, [["Sent", { ...unsampled[0], [name]: value }]])[0], new RegExp(name));
});

const openAiAt = (baseURL) => new (sdk("openai").OpenAI)({ baseURL, apiKey: KEY });

// How each SDK sends the request whose body is `body`.
const CLIENTS = {
  openai: [chat, (origin, body) => openAiAt(`${origin}/v1`).chat.completions.create(body)],
  "openai-responses": [responses, (origin, body) => openAiAt(`${origin}/v1`).responses.create(body)],
  azure: [
    chat,
    (origin, body) =>
      new (sdk("openai").AzureOpenAI)({
        baseURL: `${origin}/openai`,
        apiKey: KEY,
        apiVersion: "2024-10-21",
      }).chat.completions.create(body),
    "?api-version=2024-10-21",
  ],
  anthropic: [
    anthropic,
    (baseURL, body) =>
      new (sdk("anthropic-2023").Anthropic)({ baseURL, apiKey: KEY, authToken: null }).messages.create(body),
  ],
  google: [
    gemini,
    (baseUrl, { contents, systemInstruction, generationConfig }, streams) => {
      const { models } = new (sdk("@google/genai").GoogleGenAI)({
        vertexai: false,
        apiKey: KEY,
        httpOptions: { baseUrl },
      });
      const request = { model: "m", contents, config: { systemInstruction, ...generationConfig } };
      return streams ? models.generateContentStream(request) : models.generateContent(request);
    },
  ],
  ollama: [
    ollama,
    (host, body) =>
      new (sdk("ollama").Ollama)({ host, headers: { authorization: `Bearer ${KEY}` } }).chat(body),
  ],
};

for (const [provider, [format, send, query = ""]] of Object.entries(CLIENTS)) {
  test(`${provider}: the address, the key's header and the body are those that the SDK sends`, async (t) => {
    const { origin, requests } = await startRecorder(t, format);
    const HEADERS = [
      "authorization",
      "api-key",
      "x-api-key",
      "x-goog-api-key",
      "anthropic-version",
      "content-type",
    ];
    const essence = ({ url, headers, body }) => ({
      url,
      body,
      headers: HEADERS.map((name) => headers[name]),
    });
    for (const stream of [false, true]) {
      await ask(t, [
        { provider, base_url: origin + query, model: "m", ...SAMPLING, max_tokens: 100, stream },
      ]);
      const ours = requests.pop();
      const answer = await send(origin, structuredClone(ours.body), stream);
      if (stream) {
        const events = [];
        for await (const event of answer) events.push(event);
        assert.equal(events.length, format.events(false).length);
      }
      assert.deepEqual(requests.splice(0).map(essence), [essence(ours)]);
    }
  });
}

/** Writes the first round of a batch. `finish(results)` reads them in, and gives the run's replies. */
async function startBatch(t, provider, settings) {
  // Nothing is sent in a batch, but a provider's own address has no place in a test.
  const models = settings.map((each) => ({ provider, base_url: "http://127.0.0.1:9", ...each }));
  const { cwd, command, replies } = setUp(t, models);
  const { status, json, stderr } = await command("batch", "e.json", "--out", "r.jsonl");
  assert.deepEqual([status, json?.files.length], [3, settings.length], stderr);
  return {
    files: json.files.map(({ path }) => readFileSync(join(cwd, path), "utf8")),
    async finish(results) {
      writeFileSync(join(cwd, "results.jsonl"), results);
      const { json, stderr } = await command("batch", "r.jsonl", "results.jsonl");
      assert.deepEqual([json?.recorded, json?.unusable], [parseLines(results).length, 0], stderr);
      return replies();
    },
  };
}

for (const [provider, url, type] of [
  ["openai", "/v1/chat/completions", "ChatCompletionCreateParamsNonStreaming"],
  ["openai-responses", "/v1/responses", "Responses.ResponseCreateParamsNonStreaming"],
]) {
  // The SDK has no type for a line of a batch file, only for its address and its body.
  test(`${provider}: a batch file has the SDK's types, and replies of its types are read`, async (t) => {
    const [format] = PROVIDERS[provider];
    const { files, finish } = await startBatch(t, provider, SETTINGS);
    const lines = files.flatMap(parseLines);
    const line = `type Line = { custom_id: string; method: "POST"; body: OpenAI.${type};
      url: Extract<OpenAI.BatchCreateParams["endpoint"], "${url}"> };`;
    assertTypes(
      t,
      `${format.types}\n${line}`,
      lines.map((each) => ["Line", each]),
    );
    const results = lines.map(({ custom_id, body }) => ({
      custom_id,
      response: { status_code: 200, body: format.reply(body.model.startsWith("cut")) },
      error: null,
    }));
    const replies = await finish(jsonLines(results));
    SETTINGS.forEach((each, at) => assertRead(replies[at], format.read, each));
  });
}

test("anthropic: a batch file has the SDK's type, and results of its type are read", async (t) => {
  const failures = [
    [{ type: "expired" }, /expired/],
    [{ type: "canceled" }, /canceled/],
    [
      {
        type: "errored",
        error: {
          type: "error",
          request_id: null,
          error: { type: "overloaded_error", message: "Overloaded" },
        },
      },
      /Overloaded/,
    ],
  ];
  const settings = settingsFor("anthropic");
  const failing = failures.map((_, at) => ({ model: `failing-${at}` }));
  const { files, finish } = await startBatch(t, "anthropic", [...settings, ...failing]);
  const batches = files.map((text) => JSON.parse(text));
  const results = batches.map(({ requests: [{ custom_id, params }] }, at) => ({
    custom_id,
    result: failures[at - settings.length]?.[0] ?? {
      type: "succeeded",
      message: anthropic.reply(params.model.startsWith("cut")),
    },
  }));
  assertTypes(t, anthropic.types, [
    ...batches.map((batch) => ["Batch", batch]),
    ...results.map((result) => ["Result", result]),
  ]);
  // The type allows a stream, which a batch does not.
  assert.ok(batches.every(({ requests }) => !requests[0].params.stream));
  const replies = await finish(jsonLines(results));
  settings.forEach((each, at) => assertRead(replies[at], anthropic.read, each));
  failures.forEach(([, message], at) => {
    assert.equal(replies[settings.length + at].status, "failed");
    assert.match(replies[settings.length + at].error, message);
  });
});

// Reads `{line, reply}` a line, and prints what `vllm run-batch` would write with that reply from its engine.
const VLLM_BATCH = `
import asyncio, json, sys
from vllm.entrypoints.launchers import run_batch as vllm

def parse(line):
    request = vllm.BatchRequestInput.model_validate_json(json.dumps(line))
    # It ignores fields that it does not know.
    if request.model_extra or request.body.model_extra:
        raise ValueError("unknown field")
    return request

def is_refused(line):
    try:
        parse(line)
    except Exception:
        return True
    return False

with open(sys.argv[1], "w") as results:
    for case in map(json.loads, sys.stdin):
        line, reply = case["line"], case["reply"]
        request = parse(line)
        assert isinstance(request.body, vllm.ChatCompletionRequest) and not request.body.stream
        for fault in ({"stray_field": 1}, {"messages": 1}, {"reasoning_effort": "stray"}):
            assert is_refused({**line, "body": {**line["body"], **fault}}), fault

        async def engine(body):
            if isinstance(reply, str):
                raise ValueError(reply)
            return vllm.ChatCompletionResponse.model_validate(reply)

        output = asyncio.run(vllm.run_request(engine, request))
        assert isinstance(output, vllm.BatchRequestOutput)
        print(output.to_json_line(), file=results)
`;

const vllmPython = process.env.DEMUR_VLLM_PYTHON;
const skip = !vllmPython && "set DEMUR_VLLM_PYTHON to a Python that has vllm==0.36.0, which takes 8.8 GB";

test("vllm: its batch runner takes the file, and what it writes is read", { skip }, async (t) => {
  const { files, finish } = await startBatch(t, "vllm", [...SETTINGS, { model: "failing" }]);
  const cases = files.flatMap(parseLines).map((line) => ({
    line,
    reply:
      line.body.model === "failing"
        ? "The prompt is too long."
        : chat.reply(line.body.model.startsWith("cut")),
  }));
  const path = join(scratch(t), "results.jsonl");
  execFileSync(vllmPython, ["-c", VLLM_BATCH, path], {
    input: jsonLines(cases),
    env: { ...process.env, VLLM_NO_USAGE_STATS: "1", HF_HUB_OFFLINE: "1" },
    timeout: 300_000,
  });
  const replies = await finish(readFileSync(path, "utf8"));
  SETTINGS.forEach((each, at) => assertRead(replies[at], chat.read, each));
  assert.equal(replies.at(-1).status, "failed");
  assert.match(replies.at(-1).error, /The prompt is too long/);
});
