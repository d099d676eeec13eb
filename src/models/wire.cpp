#include "models/wire.hpp"

#include <algorithm>
#include <utility>

#include "models/faults.hpp"
#include "models/formats/endpoint.hpp"
#include "models/formats/events.hpp"
#include "models/formats/format.hpp"
#include "models/reasoning.hpp"

namespace demur::models {
namespace {

// A reply of this many tokens can outlast a proxy's patience with a silent connection.
constexpr int kLongReplyTokens = 16'000;

bool should_stream(const ModelSpec& spec, const Json& settings, const Adjustments& adjustments) {
  if (format_of(spec).ask_for_stream == nullptr || adjustments.contains(std::string(kNoStream))) return false;
  if (spec.stream) return *spec.stream;
  return number_of(member(settings, "max_tokens"), spec.max_tokens.value_or(0)) > kLongReplyTokens;
}

std::expected<Reply, Fault> read_chat(const ModelSpec& spec, const HttpResponse& response) {
  if (auto fault = network_fault(response)) return std::unexpected(std::move(*fault));
  const Format& format = format_of(spec);
  if (response.status / 100 != 2)
    return read_error(parse_foreign_json(response.body).value_or(Json()), response);
  if (is_http(spec)) return read_endpoint_reply(spec, response);

  Result<Json> body = parse_foreign_json(response.body);
  if (!body) {
    const std::vector<Json> events = events_in(response.body);
    if (events.empty()) return not_a_reply(body.error().cause);
    const auto error = std::ranges::find_if(events, holds_error);
    body = error != events.end() ? *error : format.join_stream(events);
  }
  // OpenRouter puts an error that came in mid-reply beside the text so far.
  for (const Json* holder : {&std::as_const(*body), &element(member(*body, "choices"), 0)}) {
    if (holds_error(*holder)) return read_error(*holder, response);
  }
  auto reply = format.read_reply(*body);
  if (reply && !spec.logprobs) reply->confidence.reset();
  return reply;
}

void tidy(Reply& reply, const ModelSpec& spec, const Secrets& secrets) {
  move_reasoning_out(reply);
  const bool used_up = spec.max_tokens && reply.output_tokens >= *spec.max_tokens;
  const bool is_empty = trim(reply.text).empty();
  // llama.cpp and Ollama call a response "completed" even where the limit ended it.
  if (reply.status == ReplyStatus::ok && (is_empty || (used_up && wire_of(spec) == WireFormat::responses)))
    reply.status = used_up ? ReplyStatus::truncated : ReplyStatus::empty;
  make_presentable(reply.error, secrets);
  // llama.cpp and vLLM may name a file, whose folders are no part of a result.
  if (reply.served_by.starts_with('/') || reply.served_by.contains('\\'))
    reply.served_by.erase(0, reply.served_by.find_last_of("/\\", reply.served_by.size() - 2) + 1);
  make_presentable(reply.served_by, secrets);
  remove_secrets(reply.text, secrets);
  remove_secrets(reply.reasoning, secrets);
  if (reply.context) remove_secrets(*reply.context, secrets);
}

void tidy(Fault& fault, const HttpResponse& response, const Secrets& secrets) {
  make_presentable(fault.message, secrets);
  const bool began_work = response.status / 100 == 2 && (fault.kind == FaultKind::transient || fault.billed);
  if (!began_work && !response.timed_out && !response.broke_off && !response.cancelled) return;
  if (!fault.billed) fault.billed.emplace();
  fault.billed->text = response.body;
  remove_secrets(fault.billed->text, secrets);
}

}  // namespace

HttpRequest make_request(const ModelSpec& spec, const Secrets& secrets, const Chat& chat,
                         const Adjustments& adjustments) {
  const Format& format = format_of(spec);
  Json body = own_settings(spec, adjustments);
  const bool streams = should_stream(spec, body, adjustments);
  format.add_chat(body, spec, chat);
  if (streams) format.ask_for_stream(body);
  add_extra_body(body, spec);

  HttpRequest request = request_to(spec, secrets, format.chat_path(spec, streams));
  request.method = "POST";
  if (!spec.headers.contains("content-type"))
    request.headers.emplace_back("content-type", "application/json");
  request.body = to_text(body);
  request.streams = streams;
  request.purpose = "questions for " + spec.model;
  if (is_passed_to_ollama_cloud(spec)) request.purpose += ", which Ollama passes on to ollama.com";
  return request;
}

std::expected<Reply, Fault> read_response(const ModelSpec& spec, const Secrets& secrets,
                                          const HttpResponse& response) {
  auto result = read_chat(spec, response);
  result ? tidy(*result, spec, secrets) : tidy(result.error(), response, secrets);
  return result;
}

}  // namespace demur::models
