// Scripted servers on loopback for the four wire formats. Like the real ones, they turn away a wrong key,
// an unknown model or a malformed request, each in its own shape.
import { completion, startChatServer } from "./chat-server.js";

const said = (messages, role) => messages?.find((message) => message.role === role)?.content ?? "";
const chatIn = (body) => ({
  model: body.model,
  system: said(body.messages, "system"),
  user: said(body.messages, "user"),
});
const bearer = (headers) => headers.authorization?.replace(/^Bearer /, "");
const masked = (key = "") => `${key.slice(0, 8)}${"*".repeat(12)}${key.slice(-4)}`;

const openAiError = (status, code, message) => ({
  status,
  json: { error: { message, type: "invalid_request_error", param: null, code } },
});
const anthropicError = (status, type, message) => ({
  status,
  json: { type: "error", error: { type, message } },
});
const geminiError = (code, status, message, details) => ({
  status: code,
  json: { error: { code, message, status, details } },
});

const openai = {
  provider: "openai",
  root: "/v1",
  chatPath: /^\/v1\/chat\/completions$/,
  listPath: "/v1/models",
  keyIn: bearer,
  chatIn,
  reply: (text) => completion(text),
  list: (ids) => ({
    object: "list",
    data: ids.map((id) => ({ id, object: "model", created: 1, owned_by: "system" })),
  }),
  badKey: (key) => openAiError(401, "invalid_api_key", `Incorrect API key provided: ${masked(key)}.`),
  notFound: (model) => openAiError(404, "model_not_found", `The model \`${model}\` does not exist.`),
};

const anthropic = {
  provider: "anthropic",
  root: "/v1",
  chatPath: /^\/v1\/messages$/,
  listPath: "/v1/models",
  keyIn: (headers) => headers["x-api-key"],
  chatIn: (body) => ({ ...chatIn(body), system: body.system ?? "" }),
  malformed({ body, headers }) {
    const invalid = (message) => anthropicError(400, "invalid_request_error", message);
    if (headers.origin && headers["anthropic-dangerous-direct-browser-access"] !== "true") {
      return anthropicError(401, "authentication_error", "CORS requests must set the browser access header");
    }
    if (!headers["anthropic-version"]) return invalid("anthropic-version: header is required");
    if (!body.max_tokens) return invalid("max_tokens: Field required");
    if (said(body.messages, "system")) return invalid('messages: Unexpected role "system".');
  },
  reply: (text, model) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model,
    content: [
      { type: "thinking", thinking: "Let me see.", signature: "c2ln" },
      { type: "text", text },
    ],
    stop_reason: "end_turn",
    stop_sequence: null,
    usage: { input_tokens: 40, output_tokens: 5 },
  }),
  // One model a page, so that every client has to page.
  list(ids, query) {
    const at = ids.indexOf(query.get("after_id")) + 1;
    const id = ids[at];
    return {
      data: [{ type: "model", id, display_name: id }],
      first_id: id,
      last_id: id,
      has_more: at + 1 < ids.length,
    };
  },
  badKey: () => anthropicError(401, "authentication_error", "invalid x-api-key"),
  notFound: (model) => anthropicError(404, "not_found_error", `model: ${model}`),
};

const gemini = {
  provider: "google",
  root: "/v1beta",
  chatPath: /^\/v1beta\/models\/[^/]+:generateContent$/,
  listPath: "/v1beta/models",
  keyIn: (headers) => headers["x-goog-api-key"],
  chatIn: (body, path) => ({
    model: decodeURIComponent(path.match(/models\/([^:]+):/)?.[1] ?? ""),
    system: body.systemInstruction?.parts[0].text ?? "",
    user: body.contents?.[0].parts[0].text ?? "",
  }),
  malformed({ body }) {
    const unknown = Object.keys(body).find(
      (name) => !["contents", "systemInstruction", "generationConfig"].includes(name),
    );
    if (unknown)
      return geminiError(400, "INVALID_ARGUMENT", `Invalid JSON payload received. Unknown name "${unknown}"`);
  },
  reply: (text, model) => ({
    candidates: [
      {
        content: { role: "model", parts: [{ text: "Let me see.", thought: true }, { text }] },
        finishReason: "STOP",
        index: 0,
      },
    ],
    usageMetadata: {
      promptTokenCount: 40,
      candidatesTokenCount: 2,
      thoughtsTokenCount: 3,
      totalTokenCount: 45,
    },
    modelVersion: model,
  }),
  list(ids, query) {
    const at = Number(query.get("pageToken")?.replace("page+", "") ?? 0);
    return {
      models: [
        { name: `models/${ids[at]}`, supportedGenerationMethods: ["generateContent", "countTokens"] },
        { name: `models/embedding-${at}`, supportedGenerationMethods: ["embedContent"] },
      ],
      nextPageToken: at + 1 < ids.length ? `page+${at + 1}` : undefined,
    };
  },
  badKey: () =>
    geminiError(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.", [
      {
        "@type": "type.googleapis.com/google.rpc.ErrorInfo",
        reason: "API_KEY_INVALID",
        domain: "googleapis.com",
      },
    ]),
  notFound: (model) => geminiError(404, "NOT_FOUND", `models/${model} is not found for API version v1beta`),
};

const ollama = {
  provider: "ollama",
  root: "",
  chatPath: /^\/api\/chat$/,
  listPath: "/api/tags",
  keyIn: bearer,
  chatIn,
  // Unless told not to, Ollama streams: its first object is an unfinished reply.
  malformed: ({ body }) =>
    body.stream !== false && { json: { message: { role: "assistant", content: "" }, done: false } },
  reply: (content, model) => ({
    model,
    created_at: "2025-01-01T00:00:00Z",
    message: { role: "assistant", content, thinking: "Let me see." },
    done: true,
    done_reason: "stop",
    prompt_eval_count: 40,
    eval_count: 5,
  }),
  list: (ids) => ({ models: ids.map((name) => ({ name, model: name, size: 1 })) }),
  badKey: () => ({ status: 401, json: { error: "unauthorized" } }),
  notFound: (model) => ({ status: 404, json: { error: `model '${model}' not found` } }),
};

const FORMATS = { openai, anthropic, gemini, ollama };

export const WIRE_FORMATS = Object.keys(FORMATS);

/**
 * `wire` is one of WIRE_FORMATS. `script` is as for startChatServer, and sees only well-formed chats.
 * Every reply counts 40 tokens in and 5 out. Without `key`, any key will do, or none.
 * Gives startChatServer's object with `provider`, the preset's id, and `model`, for an experiment.
 */
export async function startProviderServer(
  wire,
  script,
  { key, models = ["m", "m-large", "m-small"], allowPages } = {},
) {
  const format = FORMATS[wire];
  const answer = async (seen) => {
    const { pathname, searchParams } = new URL(seen.url, "http://127.0.0.1");
    const isList = pathname === format.listPath;
    if (!isList && !format.chatPath.test(pathname)) return { status: 404, json: { error: "no such path" } };
    if (!isList) Object.assign(seen, format.chatIn(seen.body, pathname));
    if (key && format.keyIn(seen.headers) !== key) return format.badKey(format.keyIn(seen.headers));
    if (isList) return { json: format.list(models, searchParams) };
    if (!models.includes(seen.model)) return format.notFound(seen.model);
    const scripted = format.malformed?.(seen) || (await script(seen));
    return typeof scripted === "string" && scripted !== "drop"
      ? { json: format.reply(scripted, seen.model) }
      : scripted;
  };
  const server = await startChatServer(answer, { allowPages });
  const url = new URL(server.url).origin + format.root;
  return {
    ...server,
    url,
    provider: format.provider,
    model: { provider: format.provider, base_url: url, model: models[0] },
  };
}
