// Ollama's own API. Its OpenAI-style one cannot set the context's size.
#include <bit>
#include <span>
#include <utility>

#include "models/formats/events.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

// Ollama loads the model afresh whenever the size changes, so sizes go up in large steps.
std::uint64_t context_size(const ModelSpec& spec, std::size_t prompt_bytes) {
  const std::uint64_t tokens = prompt_bytes / 2 + static_cast<std::uint64_t>(spec.max_tokens.value_or(4'096));
  return std::bit_ceil(std::max<std::uint64_t>(tokens + 1'024, 8'192));
}

std::string ollama_root(std::string_view base, const Provider& /*provider*/) {
  for (const std::string_view end : {"/api/chat", "/api", "/v1"}) base = without_end(base, end);
  return fmt("{}/api", base);
}

std::string ollama_chat_path(const ModelSpec& /*spec*/, bool /*streams*/) { return "chat"; }

Json write_ollama_settings(const ModelSpec& spec, const Settings& settings) {
  Json body;
  body["stream"] = false;
  body["truncate"] = false;  // an error, where a prompt too long would be cut silently
  Json& options = body["options"];
  options["num_ctx"] = context_size(spec, 0);
  add_sampling(options, settings);
  if (settings.max_tokens) options["num_predict"] = *settings.max_tokens;
  if (settings.logprobs) body["logprobs"] = true;
  if (settings.effort.empty()) return body;
  if (settings.effort == "none" || settings.older_thinking) {
    body["think"] = settings.effort != "none";
  } else {
    body["think"] = settings.effort;
  }
  return body;
}

void add_ollama_chat(Json& body, const ModelSpec& spec, const Chat& chat) {
  body["options"]["num_ctx"] = context_size(spec, chat.system.size() + chat.user.size());
  add_messages(body, spec, chat);
}

std::expected<Reply, Fault> read_ollama_reply(const Json& body) {
  const Json& message = member(body, "message");
  if (!member(message, "content").is_string()) return not_a_reply();
  const std::string reason = text_of(member(body, "done_reason"));
  if (!is_true(member(body, "done")) || reason == "load" || reason == "unload") return unfinished(reason, {});
  return Reply{.status = reason == "length" ? ReplyStatus::truncated : ReplyStatus::ok,
               .text = text_of(member(message, "content")),
               .reasoning = text_of(member(message, "thinking")),
               .input_tokens = tokens_in(body, "prompt_eval_count"),
               .output_tokens = tokens_in(body, "eval_count"),
               .served_by = text_of(member(body, "model")),
               .confidence = least_probability(member(body, "logprobs"), "logprob")};
}

std::string ollama_models_path(const std::string& /*cursor*/) { return "tags"; }

std::optional<ModelPage> read_ollama_models(const ModelSpec& /*spec*/, const Json& body) {
  if (!member(body, "models").is_array()) return std::nullopt;
  ModelPage page;
  for (const Json& model : member(body, "models")) page.models.push_back({text_of(member(model, "name"))});
  return page;
}

void ask_for_ollama_stream(Json& body) { body["stream"] = true; }

Json join_ollama_stream(std::span<const Json> events) {
  Json body = Json::object(), message, logprobs;
  for (const Json& event : events) {
    take_latest(body, event);
    for (const char* name : {"content", "thinking"})
      append_text(message[name], member(member(event, "message"), name));
    append_list(logprobs, member(event, "logprobs"));
  }
  body["message"] = std::move(message);
  body["logprobs"] = std::move(logprobs);
  return body;
}

}  // namespace

const Format kOllamaFormat = {ollama_root,
                              add_openai_headers,
                              ollama_chat_path,
                              write_ollama_settings,
                              add_ollama_chat,
                              read_ollama_reply,
                              ollama_models_path,
                              read_ollama_models,
                              ask_for_ollama_stream,
                              join_ollama_stream,
                              "low",
                              "high"};

}  // namespace demur::models
