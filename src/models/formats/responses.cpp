// OpenAI's Responses API.
#include <span>

#include "models/formats/events.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

std::string responses_path(const ModelSpec& /*spec*/, bool /*streams*/) { return "responses"; }

Json write_responses_settings(const ModelSpec& /*spec*/, const Settings& settings) {
  Json body = Json::object();
  add_sampling(body, settings);
  if (settings.max_tokens) body["max_output_tokens"] = *settings.max_tokens;
  if (!settings.effort.empty()) body["reasoning"]["effort"] = settings.effort;
  if (settings.logprobs) body["include"][0] = "message.output_text.logprobs";
  return body;
}

void add_responses_chat(Json& body, const ModelSpec& spec, const Chat& chat) {
  body["model"] = spec.model;
  if (!chat.system.empty()) body["instructions"] = chat.system;
  body["input"] = chat.user;
  body["store"] = false;  // by default, the provider keeps each question and reply
}

void read_output_item(const Json& item, Reply& reply, Json& logprobs) {
  const std::string type = text_of(member(item, "type"));
  if (type == "reasoning") {
    const Json& whole = list_in(item, "content");
    for (const Json& part : whole.empty() ? list_in(item, "summary") : whole)
      reply.reasoning += text_of(member(part, "text"));
  } else if (type == "message") {
    // Commentary is what a model says on the way to its answer.
    std::string& text = text_of(member(item, "phase")) == "commentary" ? reply.reasoning : reply.text;
    for (const Json& part : list_in(item, "content")) {
      text += text_of(member(part, "text"));
      reply.error += text_of(member(part, "refusal"));
      append_list(logprobs, member(part, "logprobs"));
    }
  }
}

std::expected<Reply, Fault> read_responses_reply(const Json& body) {
  if (!member(body, "output").is_array()) return not_a_reply();
  Reply reply{.input_tokens = tokens_in(member(body, "usage"), "input_tokens"),
              .output_tokens = tokens_in(member(body, "usage"), "output_tokens")};
  read_openai_bill(body, "output_tokens_details", reply);
  Json logprobs;
  for (const Json& item : member(body, "output")) read_output_item(item, reply, logprobs);
  reply.confidence = least_probability(logprobs, "logprob");

  const std::string status = text_of(member(body, "status"));
  const std::string reason = text_of(member(member(body, "incomplete_details"), "reason"));
  if (reason == "content_filter" || !reply.error.empty()) {
    reply.status = ReplyStatus::blocked;
    if (reply.error.empty()) reply.error = "the provider's content filter stopped the reply";
  } else if (status == "incomplete") {
    reply.status = ReplyStatus::truncated;
  } else if (status != "completed" && !status.empty()) {
    return unfinished(status, reply);
  }
  return reply;
}

void ask_for_responses_stream(Json& body) { body["stream"] = true; }

// The last event holds the whole response.
Json join_responses_stream(std::span<const Json> events) {
  Json body = {{"output", Json::array()}, {"status", "in_progress"}};
  for (const Json& event : events) take_latest(body, member(event, "response"));
  return body;
}

}  // namespace

const Format kResponsesFormat = {openai_root,
                                 add_openai_headers,
                                 responses_path,
                                 write_responses_settings,
                                 add_responses_chat,
                                 read_responses_reply,
                                 openai_models_path,
                                 read_openai_models,
                                 ask_for_responses_stream,
                                 join_responses_stream};

}  // namespace demur::models
