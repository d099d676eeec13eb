// OpenAI's chat completions, which most other servers also speak.
#include <cmath>

#include "models/formats/format.hpp"

namespace demur::models {
namespace {

constexpr std::string_view kChatPath = "/chat/completions";

std::string openai_root(std::string_view base, const Provider& provider) {
  if (base.ends_with(kChatPath)) return std::string(without_end(base, kChatPath));
  if (provider.base_url.starts_with(base) && provider.base_url.substr(base.size()).starts_with('/'))
    return std::string(provider.base_url);
  const bool has_path = base.find('/', base.find("//") + 2) != std::string_view::npos;
  return std::string(base) + (has_path ? "" : "/v1");
}

std::string openai_chat_path(const ModelSpec& /*spec*/) { return std::string(kChatPath.substr(1)); }

Json write_openai_settings(const ModelSpec& spec, const Settings& settings) {
  Json body = Json::object();
  add_sampling(body, settings);
  // OpenAI's reasoning models refuse the old name. Others refuse the new one or, worse, ignore it.
  const bool new_name = (spec.provider == "openai") != settings.other_limit_name;
  if (settings.max_tokens) body[new_name ? "max_completion_tokens" : "max_tokens"] = *settings.max_tokens;
  if (settings.logprobs) body["logprobs"] = true;
  if (settings.effort.empty()) return body;
  (spec.provider == "openrouter" ? body["reasoning"]["effort"] : body["reasoning_effort"]) = settings.effort;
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
  if (finish == "error" || finish == "abort" || finish == "insufficient_system_resource")
    return unfinished(finish);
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
  if (finish == "content_filter" || !reply.error.empty()) {
    reply.status = ReplyStatus::blocked;
    if (reply.error.empty()) reply.error = "the provider's content filter stopped the reply";
  } else if (finish == "length" || finish == "model_length" || finish == "max_tokens") {
    reply.status = ReplyStatus::truncated;
  } else if (finish.empty() && reply.text.empty()) {
    return unfinished(finish);
  }
  return reply;
}

std::string openai_models_path(const std::string& /*cursor*/) { return "models"; }

// OpenRouter gives dollars a token, as text, and -1 where the price depends on the route.
std::optional<Price> openrouter_price(const Json& pricing) {
  const auto for_a_million = [&](std::string_view name) {
    return std::round(parse_number(text_of(member(pricing, name))).value_or(-1) * 1e12) / 1e6;
  };
  const Price price{for_a_million("prompt"), for_a_million("completion")};
  const bool known = price.input >= 0 && price.output >= 0 && price.input + price.output < 100'000;
  return known ? std::optional(price) : std::nullopt;
}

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

}  // namespace

const Format kOpenAiFormat = {openai_root,  add_bearer,        openai_chat_path,   write_openai_settings,
                              add_messages, read_openai_reply, openai_models_path, read_openai_models};

}  // namespace demur::models
