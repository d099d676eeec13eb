// Google's generateContent.
#include <algorithm>
#include <span>
#include <utility>

#include "models/formats/events.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

constexpr std::string_view kPolicyStops[] = {"SAFETY",    "RECITATION", "LANGUAGE",    "PROHIBITED_CONTENT",
                                             "BLOCKLIST", "SPII",       "IMAGE_SAFETY"};

std::string gemini_root(std::string_view base, const Provider& /*provider*/) {
  base = without_end(base, "/models");
  // Vertex AI has more after its version.
  const bool has_version = base.substr(base.find("//") + 2).contains("/v1");
  return std::string(base) + (has_version ? "" : "/v1beta");
}

// Never in the URL, which ends up in logs.
void add_gemini_headers(HttpRequest& request, const ModelSpec& /*spec*/, const std::string& key) {
  if (!key.empty()) request.headers.emplace_back("x-goog-api-key", key);
}

std::string_view bare_name(std::string_view model) {
  return model.substr(model.starts_with("models/") ? 7 : 0);
}

std::string gemini_chat_path(const ModelSpec& spec, bool streams) {
  return fmt("models/{}:{}", percent_encoded(bare_name(spec.model)),
             streams ? "streamGenerateContent?alt=sse" : "generateContent");
}

Json write_gemini_settings(const ModelSpec& /*spec*/, const Settings& settings) {
  Json config;
  add_sampling(config, settings, "topP");
  if (settings.max_tokens) config["maxOutputTokens"] = *settings.max_tokens;
  if (settings.logprobs) config["responseLogprobs"] = true;
  if (settings.effort == "none") {
    config["thinkingConfig"]["thinkingBudget"] = 0;
  } else if (!settings.effort.empty()) {
    Json& thinking = config["thinkingConfig"];
    thinking["includeThoughts"] = true;
    if (settings.older_thinking) {
      thinking["thinkingBudget"] = thinking_budget(settings.effort);
    } else {
      thinking["thinkingLevel"] = settings.effort;
    }
  }
  Json body = Json::object();
  if (!config.is_null()) body["generationConfig"] = std::move(config);
  return body;
}

void add_gemini_chat(Json& body, const ModelSpec& /*spec*/, const Chat& chat) {
  if (!chat.system.empty()) body["systemInstruction"]["parts"][0]["text"] = chat.system;
  Json& turn = body["contents"][0];
  turn["role"] = "user";
  turn["parts"][0]["text"] = chat.user;
}

std::expected<Reply, Fault> read_gemini_reply(const Json& body) {
  const Json& usage = member(body, "usageMetadata");
  Reply reply{
      .input_tokens = tokens_in(usage, "promptTokenCount"),
      .output_tokens = tokens_in(usage, "candidatesTokenCount") + tokens_in(usage, "thoughtsTokenCount"),
      .served_by = text_of(member(body, "modelVersion")),
      .reasoning_tokens = tokens_if_given(usage, "thoughtsTokenCount")};
  const Json& candidate = element(member(body, "candidates"), 0);
  for (const Json& part : list_in(member(candidate, "content"), "parts"))
    (is_true(member(part, "thought")) ? reply.reasoning : reply.text) += text_of(member(part, "text"));
  // Its JSON leaves out a number that is 0.
  reply.confidence =
      least_probability(member(member(candidate, "logprobsResult"), "chosenCandidates"), "logProbability", 0);

  const std::string block = text_of(member(member(body, "promptFeedback"), "blockReason"));
  const std::string finish = text_of(member(candidate, "finishReason"));
  if (!block.empty() || std::ranges::contains(kPolicyStops, finish)) {
    reply.status = ReplyStatus::blocked;
    reply.error = fmt("the provider blocked the {} ({})", block.empty() ? "reply" : "prompt", block + finish);
  } else if (!candidate.is_object()) {
    if (!usage.is_object()) return not_a_reply();
  } else if (finish == "MAX_TOKENS" || finish == "CONTINUATION") {
    reply.status = ReplyStatus::truncated;
  } else if (finish != "STOP") {
    return unfinished(finish, reply);
  }
  return reply;
}

std::string gemini_models_path(const std::string& cursor) {
  return "models?pageSize=1000" + (cursor.empty() ? "" : "&pageToken=" + percent_encoded(cursor));
}

std::optional<ModelPage> read_gemini_models(const ModelSpec& /*spec*/, const Json& body) {
  if (!member(body, "models").is_array()) return std::nullopt;
  ModelPage page{.next = text_of(member(body, "nextPageToken"))};
  for (const Json& model : member(body, "models")) {
    const Json& methods = list_in(model, "supportedGenerationMethods");
    const auto chats = [](const Json& method) { return text_of(method) == "generateContent"; };
    if (methods.empty() || std::ranges::any_of(methods, chats))
      page.models.push_back({std::string(bare_name(text_of(member(model, "name"))))});
  }
  return page;
}

void ask_for_gemini_stream(Json& /*body*/) {}  // its path says so

Json join_gemini_stream(std::span<const Json> events) {
  Json body = Json::object(), candidate, parts, tokens;
  for (const Json& event : events) {
    const Json& piece = element(member(event, "candidates"), 0);
    take_latest(body, event, "candidates");
    take_latest(candidate, piece, "content");
    append_list(parts, member(member(piece, "content"), "parts"));
    append_list(tokens, member(member(piece, "logprobsResult"), "chosenCandidates"));
  }
  candidate["content"]["parts"] = std::move(parts);
  candidate["logprobsResult"] = {{"chosenCandidates", std::move(tokens)}};
  body["candidates"][0] = std::move(candidate);
  return body;
}

}  // namespace

const Format kGeminiFormat = {gemini_root,           add_gemini_headers, gemini_chat_path,
                              write_gemini_settings, add_gemini_chat,    read_gemini_reply,
                              gemini_models_path,    read_gemini_models, ask_for_gemini_stream,
                              join_gemini_stream,    "minimal",          "high"};

}  // namespace demur::models
