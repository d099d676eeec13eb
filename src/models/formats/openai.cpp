// OpenAI's chat completions, which most other servers also speak.
#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "models/formats/events.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

constexpr std::string_view kChatPath = "/chat/completions";

std::string openai_chat_path(const ModelSpec& spec, bool /*streams*/) {
  const bool lacks_deployment =
      is_dated_azure(spec) && !spec.base_url.contains("/deployments/") && !spec.base_url.contains(kChatPath);
  return lacks_deployment ? fmt("deployments/{}{}", percent_encoded(spec.model), kChatPath)
                          : std::string(kChatPath.substr(1));
}

Json write_openai_settings(const ModelSpec& spec, const Settings& settings) {
  Json body = Json::object();
  add_sampling(body, settings);
  if (spec.provider == "mistral" && settings.temperature == 0) body["top_p"] = 1;  // it insists
  // OpenAI's reasoning models refuse the old name. Others refuse the new one or, worse, ignore it.
  const bool new_name = (spec.provider == "openai" || spec.provider == "azure") != settings.other_limit_name;
  if (settings.max_tokens) body[new_name ? "max_completion_tokens" : "max_tokens"] = *settings.max_tokens;
  if (settings.logprobs) body["logprobs"] = true;
  const bool is_routed = spec.provider == "openrouter";
  if (!settings.effort.empty())
    (is_routed ? body["reasoning"]["effort"] : body["reasoning_effort"]) = settings.effort;
  // Or it may pass the request to a host that ignores them.
  if (is_routed && !body.empty() && !settings.may_be_ignored) body["provider"]["require_parameters"] = true;
  return body;
}

// A string, or a list of parts that hold text.
std::string text_in(const Json& content) {
  if (!content.is_array()) return text_of(content);
  std::string text;
  for (const Json& part : content) text += text_of(member(part, "text")) + text_of(member(part, "summary"));
  return text;
}

void read_content(const Json& message, Reply& reply) {
  // Servers that send several of these send the same text in each.
  for (const std::string_view name : {"reasoning_content", "reasoning", "reasoning_details"}) {
    if (reply.reasoning.empty()) reply.reasoning = text_in(member(message, name));
  }
  reply.text = text_of(member(message, "content"));
  reply.error = text_of(member(message, "refusal"));
  for (const Json& part : list_in(message, "content")) {
    const std::string type = text_of(member(part, "type"));
    const bool is_thought = type.contains("think") || type.contains("reasoning");
    (is_thought ? reply.reasoning : reply.text) += text_of(part.is_string() ? part : member(part, "text"));
    reply.reasoning += text_in(member(part, "thinking"));
    reply.error += text_of(member(part, "refusal"));
  }
}

std::expected<Reply, Fault> read_openai_reply(const Json& body) {
  const Json& choice = element(member(body, "choices"), 0);
  const Json& message = member(choice, "message");
  const std::string finish = text_of(member(choice, "finish_reason"));
  if (!message.is_object() && finish != "content_filter") return not_a_reply();
  const Json& content = member(message, "content");
  if (!content.is_null() && !content.is_string() && !content.is_array()) return not_a_reply();

  Reply reply;
  read_content(message, reply);
  reply.confidence = least_probability(member(member(choice, "logprobs"), "content"), "logprob");
  const Json& usage = member(body, "usage");
  reply.input_tokens = tokens_in(usage, "prompt_tokens");
  // Some servers count reasoning only in the total.
  reply.output_tokens =
      std::max(tokens_in(usage, "completion_tokens"), tokens_in(usage, "total_tokens") - reply.input_tokens);
  read_openai_bill(body, "completion_tokens_details", reply);
  if (finish == "error" || finish == "abort" || finish == "insufficient_system_resource")
    return unfinished(finish, reply);
  if (finish == "content_filter" || !reply.error.empty()) {
    reply.status = ReplyStatus::blocked;
    if (reply.error.empty()) reply.error = "the provider's content filter stopped the reply";
  } else if (finish == "length" || finish == "model_length" || finish == "max_tokens") {
    reply.status = ReplyStatus::truncated;
  } else if (finish.empty() && reply.text.empty()) {
    return unfinished(finish, reply);
  }
  return reply;
}

void ask_for_openai_stream(Json& body) {
  body["stream"] = true;
  body["stream_options"]["include_usage"] = true;
}

Json join_openai_stream(std::span<const Json> events) {
  Json body = Json::object(), choice = Json::object(), logprobs;
  Reply said;
  for (const Json& event : events) {
    take_latest(body, event, "choices");
    const Json& piece = element(member(event, "choices"), 0);
    take_latest(choice, piece, "logprobs");
    append_list(logprobs, member(member(piece, "logprobs"), "content"));
    Reply more;
    read_content(member(piece, "delta"), more);
    said.text += more.text;
    said.reasoning += more.reasoning;
    said.error += more.error;
  }
  // A stream that just stops is not a whole reply.
  if (!choice.contains("finish_reason")) choice["finish_reason"] = "abort";
  choice["message"] = {{"content", said.text}, {"reasoning", said.reasoning}, {"refusal", said.error}};
  choice["logprobs"]["content"] = std::move(logprobs);
  body["choices"][0] = std::move(choice);
  return body;
}

// OpenRouter gives dollars a token, as text, and -1 where the price depends on the route.
std::optional<Price> openrouter_price(const Json& pricing) {
  const auto for_a_million = [&](std::string_view name) {
    return std::round(parse_number(text_of(member(pricing, name))).value_or(-1) * 1e12) / 1e6;
  };
  const Price price{for_a_million("prompt"), for_a_million("completion")};
  const bool known = price.input >= 0 && price.output >= 0 && price.input + price.output < 100'000;
  return known ? std::optional(price) : std::nullopt;
}

}  // namespace

std::string openai_root(std::string_view base, const Provider& provider) {
  for (const std::string_view path : {kChatPath, std::string_view("/responses")})
    if (without_end(base, path) != base) return std::string(without_end(base, path));
  if (provider.base_url.starts_with(base) && provider.base_url.substr(base.size()).starts_with('/'))
    return std::string(provider.base_url);
  const bool has_path = base.find('/', base.find("//") + 2) != std::string_view::npos;
  return std::string(base) + (has_path ? "" : provider.id == "azure" ? "/openai/v1" : "/v1");
}

void add_openai_headers(HttpRequest& request, const ModelSpec& spec, const std::string& key) {
  if (spec.provider != "azure") return add_bearer(request, key);
  if (!key.empty()) request.headers.emplace_back("api-key", key);
}

void read_openai_bill(const Json& body, std::string_view output_details, Reply& reply) {
  const Json& usage = member(body, "usage");
  reply.served_by = text_of(member(body, "model"));
  reply.reasoning_tokens = tokens_if_given(member(usage, output_details), "reasoning_tokens");
  if (!member(usage, "cost").is_number()) return;
  // With the user's own key at the host, OpenRouter's cost is only its fee.
  const Json& upstream = member(member(usage, "cost_details"), "upstream_inference_cost");
  reply.billed_usd = std::clamp(
      number_of(member(usage, "cost")) + (is_true(member(usage, "is_byok")) ? number_of(upstream) : 0), 0.0,
      1e6);
}

std::string openai_models_path(const std::string& /*cursor*/) { return "models"; }

std::optional<ModelPage> read_openai_models(const ModelSpec& spec, const Json& body) {
  const Json& models = body.is_array() ? body : member(body, "data");  // Together sends a bare array
  if (!models.is_array()) return std::nullopt;
  ModelPage page;
  for (const Json& model : models) {
    page.models.push_back({text_of(member(model, "id"))});
    if (spec.provider == "openrouter") page.models.back().price = openrouter_price(member(model, "pricing"));
  }
  return page;
}

const Format kOpenAiFormat = {
    openai_root,       add_openai_headers, openai_chat_path,   write_openai_settings, add_messages,
    read_openai_reply, openai_models_path, read_openai_models, ask_for_openai_stream, join_openai_stream};

}  // namespace demur::models
