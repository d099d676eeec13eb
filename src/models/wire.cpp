#include "models/wire.hpp"

#include "models/faults.hpp"
#include "models/formats/format.hpp"
#include "models/reasoning.hpp"
#include "models/redact.hpp"

namespace demur::models {
namespace {

std::expected<Reply, Fault> read_chat(const ModelSpec& spec, const HttpResponse& response) {
  if (auto fault = network_fault(response)) return std::unexpected(std::move(*fault));
  const auto parsed = parse_json(response.body);
  if (response.status / 100 != 2) return read_error(parsed.value_or(Json()), response);
  if (!parsed) return not_a_reply();
  // OpenRouter puts an error that came in mid-reply beside the text so far.
  for (const Json* holder : {&*parsed, &element(member(*parsed, "choices"), 0)}) {
    if (holds_error(*holder)) return read_error(*holder, response);
  }
  auto reply = format_of(spec).read_reply(*parsed);
  if (!reply) return reply;
  if (!spec.logprobs) reply->confidence.reset();
  move_reasoning_out(*reply);
  if (reply->status == ReplyStatus::ok && trim(reply->text).empty()) {
    const bool used_up = spec.max_tokens && reply->output_tokens >= *spec.max_tokens;
    reply->status = used_up ? ReplyStatus::truncated : ReplyStatus::empty;
  }
  return reply;
}

}  // namespace

HttpRequest make_request(const ModelSpec& spec, const std::string& key, const Chat& chat,
                         const Adjustments& adjustments) {
  const Format& format = format_of(spec);
  Json body = settings_sent(spec, adjustments);
  format.add_chat(body, spec, chat);
  HttpRequest request = request_to(spec, key, format.chat_path(spec));
  request.method = "POST";
  request.headers.emplace_back("content-type", "application/json");
  request.body = to_text(body);
  request.purpose = "questions for " + spec.model;
  if (is_passed_to_ollama_cloud(spec)) request.purpose += ", which Ollama passes on to ollama.com";
  return request;
}

std::expected<Reply, Fault> read_response(const ModelSpec& spec, const std::string& key,
                                          const HttpResponse& response) {
  auto result = read_chat(spec, response);
  make_presentable(result ? result->error : result.error().message, key);
  if (result) {
    remove_key(result->text, key);
    remove_key(result->reasoning, key);
  }
  return result;
}

}  // namespace demur::models
