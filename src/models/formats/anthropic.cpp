// Anthropic's messages.
#include <algorithm>
#include <span>
#include <utility>

#include "models/formats/events.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

// The API has no default limit. Every model allows the first, and newer ones think unless told not to.
constexpr int kAnswerTokens = 4'096;
constexpr int kTokensWithThinking = 32'000;
constexpr int kLeastBudget = 1'024;

std::string anthropic_root(std::string_view base, const Provider& /*provider*/) {
  return fmt("{}/v1", without_end(without_end(base, "/messages"), "/v1"));
}

void add_anthropic_headers(HttpRequest& request, const ModelSpec& /*spec*/, const std::string& key) {
  if (!key.empty()) request.headers.emplace_back("x-api-key", key);
  request.headers.emplace_back("anthropic-version", "2023-06-01");
  request.headers.emplace_back("anthropic-dangerous-direct-browser-access", "true");
}

std::string anthropic_chat_path(const ModelSpec& /*spec*/, bool /*streams*/) { return "messages"; }

Json write_anthropic_settings(const ModelSpec& /*spec*/, const Settings& settings) {
  const bool thinks = !settings.effort.empty() && settings.effort != "none";
  const int budget = thinks ? thinking_budget(settings.effort) : 0;
  const bool needs_room = settings.effort != "none" && !settings.lower_limit;
  const int limit = settings.max_tokens.value_or(
      needs_room ? (budget > kTokensWithThinking ? 2 : 1) * kTokensWithThinking : kAnswerTokens);
  Json body;
  body["max_tokens"] = limit;
  add_sampling(body, settings);
  if (settings.effort == "none") body["thinking"]["type"] = "disabled";
  if (!thinks) return body;
  body["thinking"]["type"] = settings.older_thinking ? "enabled" : "adaptive";
  if (settings.older_thinking) {
    // The budget counts towards the limit, and must leave room for an answer.
    body["thinking"]["budget_tokens"] = std::clamp(limit - kLeastBudget, kLeastBudget, budget);
  } else {
    body["thinking"]["display"] = "summarized";  // some models leave it out by default
    body["output_config"]["effort"] = settings.effort;
  }
  return body;
}

void add_anthropic_chat(Json& body, const ModelSpec& spec, const Chat& chat) {
  if (!chat.system.empty()) body["system"] = chat.system;
  add_messages(body, spec, {.user = chat.user});
}

std::expected<Reply, Fault> read_anthropic_reply(const Json& body) {
  if (!member(body, "content").is_array()) return not_a_reply();
  Reply reply;
  for (const Json& block : member(body, "content")) {
    reply.text += text_of(member(block, "text"));
    reply.reasoning += text_of(member(block, "thinking"));
  }
  const Json& usage = member(body, "usage");
  reply.input_tokens = tokens_in(usage, "input_tokens") + tokens_in(usage, "cache_creation_input_tokens") +
                       tokens_in(usage, "cache_read_input_tokens");
  reply.output_tokens = tokens_in(usage, "output_tokens");
  reply.reasoning_tokens = tokens_if_given(member(usage, "output_tokens_details"), "thinking_tokens");
  reply.served_by = text_of(member(body, "model"));
  const std::string stop = text_of(member(body, "stop_reason"));
  if (stop == "refusal") {
    reply.status = ReplyStatus::blocked;
    reply.error = "the provider's safety classifier stopped the reply";
  } else if (stop == "max_tokens" || stop == "model_context_window_exceeded") {
    reply.status = ReplyStatus::truncated;
  } else if (stop != "end_turn" && stop != "stop_sequence") {
    return unfinished(stop, reply);
  }
  return reply;
}

std::string anthropic_models_path(const std::string& cursor) {
  return "models?limit=1000" + (cursor.empty() ? "" : "&after_id=" + percent_encoded(cursor));
}

std::optional<ModelPage> read_anthropic_models(const ModelSpec& /*spec*/, const Json& body) {
  if (!member(body, "data").is_array()) return std::nullopt;
  ModelPage page;
  for (const Json& model : member(body, "data")) page.models.push_back({text_of(member(model, "id"))});
  if (is_true(member(body, "has_more"))) page.next = text_of(member(body, "last_id"));
  return page;
}

void ask_for_anthropic_stream(Json& body) { body["stream"] = true; }

Json join_anthropic_stream(std::span<const Json> events) {
  Json body = Json::object(), usage, said = Json::object();
  for (const Json& event : events) {
    const Json& delta = member(event, "delta");
    take_latest(body, member(event, "message"));
    take_latest(usage, member(member(event, "message"), "usage"));
    take_latest(usage, member(event, "usage"));
    if (text_of(member(event, "type")) == "message_delta") take_latest(body, delta);
    for (const Json* piece : {&member(event, "content_block"), &delta})
      for (const char* name : {"text", "thinking"}) append_text(said[name], member(*piece, name));
  }
  body["content"] = Json::array({std::move(said)});
  body["usage"] = std::move(usage);
  return body;
}

}  // namespace

const Format kAnthropicFormat = {anthropic_root,
                                 add_anthropic_headers,
                                 anthropic_chat_path,
                                 write_anthropic_settings,
                                 add_anthropic_chat,
                                 read_anthropic_reply,
                                 anthropic_models_path,
                                 read_anthropic_models,
                                 ask_for_anthropic_stream,
                                 join_anthropic_stream,
                                 "low"};

}  // namespace demur::models
