#include "models/local/local_wire.hpp"

#include <cmath>

#include "models/formats/format.hpp"
#include "models/reasoning.hpp"

namespace demur::models {
namespace {

constexpr int kUsualLimit = 300;

Json body_of(const HttpResponse& response) { return parse_json(response.body).value_or(Json()); }

}  // namespace

bool wants_thinking(const ModelSpec& spec) {
  return !spec.reasoning_effort.empty() && spec.reasoning_effort != "none";
}

std::string engine_name(const ModelSpec& spec) {
  return fmt("{} {} {} {} {}", spec.model, spec.file, spec.revision, spec.weight_bits, spec.device);
}

Json local_settings(const ModelSpec& spec) {
  return {{"max_tokens", spec.max_tokens.value_or(kUsualLimit)},
          {"temperature", spec.temperature.value_or(0)},
          {"top_p", spec.top_p.value_or(1)},
          {"thinking", wants_thinking(spec)}};
}

HttpRequest make_local_request(const ModelSpec& spec, const Chat& chat, std::uint64_t seed) {
  Json body = local_settings(spec);
  if (spec.logprobs) body["logprobs"] = true;
  body["system"] = chat.system;
  body["user"] = chat.user;
  body["seed"] = seed >> 11;  // the 53 bits that JavaScript keeps exact
  return {.body = to_text(body), .engine = engine_name(spec)};
}

std::expected<Reply, Fault> read_local_response(const HttpResponse& response) {
  const Json body = body_of(response);
  if (!member(body, "text").is_string()) {
    const std::string error = text_of(member(body, "error"));
    // Only the engine can say that later requests may work.
    const bool fatal = error.empty() || is_true(member(body, "fatal"));
    return std::unexpected(Fault{fatal ? FaultKind::engine_failed : FaultKind::bad_request,
                                 error.empty() ? "It gave no reply. Resume the run." : error});
  }
  Reply reply{.text = text_of(member(body, "text")),
              .input_tokens = tokens_in(body, "input_tokens"),
              .output_tokens = tokens_in(body, "output_tokens")};
  if (const Json& least = member(body, "least_logprob"); least.is_number())
    reply.confidence = std::exp(number_of(least));
  move_reasoning_out(reply);
  if (text_of(member(body, "finish_reason")) == "length") {
    reply.status = ReplyStatus::truncated;
  } else if (trim(reply.text).empty()) {
    reply.status = ReplyStatus::empty;
  }
  return reply;
}

EngineUsed engine_that_ran(const HttpResponse& response) { return read_engine_used(body_of(response)); }

}  // namespace demur::models
