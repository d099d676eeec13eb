#include "models/faults.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"

namespace demur::models {
namespace {

using Signs = std::span<const std::string_view>;

constexpr std::string_view kBlocked[] = {"content_filter",
                                         "content filtering policy",
                                         "content_policy_violation",
                                         "content management policy",
                                         "requires moderation",
                                         "input was flagged",
                                         "prompt was flagged",
                                         "for safety reasons",
                                         "content exists risk",
                                         "data_inspection_failed",
                                         "prohibited_content",
                                         "bio_policy",
                                         "cyber_policy",
                                         "invalid_prompt"};
constexpr std::string_view kCutOff[] = {"model output limit was reached"};
// Not "exceeded your current quota": Gemini says that of its limits for a minute, too.
constexpr std::string_view kQuotaSpent[] = {"insufficient_quota",
                                            "spend_limit",
                                            "spending cap",
                                            "billing_hard_limit",
                                            "billing_not_active",
                                            "credit balance",
                                            "api usage limits",
                                            "insufficient balance",
                                            "insufficient credits",
                                            "credits are depleted",
                                            "key limit exceeded",
                                            "perday",
                                            "per-day",
                                            "limit: 0,",
                                            "limit: 0\n",
                                            "weekly usage limit",
                                            "organization_on_hold"};
constexpr std::string_view kNeverFits[] = {"request too large", "can handle the requested parameters"};
constexpr std::string_view kUnknownModel[] = {
    "model_not_found",  "model_not_available", "model_not_supported",   "model_decommissioned",
    "invalid_model",    "invalid model",       "not a valid model",     "model not exist",
    "no models loaded", "not a chat model",    "unexpected model name", "unexpected endpoint"};
constexpr std::string_view kBadKey[] = {
    "api_key_invalid",      "invalid_api_key",   "incorrect api key",        "api key expired",
    "authentication_error", "api key not valid", "location is not supported"};
constexpr std::string_view kBusy[] = {"rate_limit", "rate limit", "resource_exhausted", "overloaded",
                                      "server busy"};

// Errors that their status would misread.
struct KnownFault {
  std::string_view sign;
  FaultKind kind;
  std::string_view remedy;
};

constexpr KnownFault kKnownFaults[] = {
    {"in_flight_budget", FaultKind::rate_limited,
     "Set a token limit, since credit is held for the longest reply that each request allows."},
    {"or fewer max_tokens", FaultKind::quota_spent,
     "Add credit or set a lower token limit, since credit is held for the longest reply that a request "
     "allows."},
    {"anthropic-workspace-id", FaultKind::bad_key,
     "Give the model the header anthropic-workspace-id, with the id of a workspace, or use a key made in "
     "one."},
    {"cors requests are not allowed", FaultKind::bad_key,
     "The organisation lets no browser use its keys. Use the demur command."},
};

bool shows(std::string_view text, Signs signs) {
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.contains(sign); });
}

// A validator's complaints, less the input that it echoes.
std::string complaints_in(const Json& details) {
  std::vector<std::string> lines;
  for (const Json& detail : details) {
    const Json& place = member(detail, "loc");
    lines.push_back(fmt("{}: {}", text_of(element(place, place.size() - 1)), text_of(member(detail, "msg"))));
  }
  return join(lines, "; ");
}

std::string message_in(const Json& error) {
  if (error.is_string()) return text_of(error);
  if (member(element(error, 0), "msg").is_string()) return complaints_in(error);
  for (const std::string_view name : {"message", "detail", "error"}) {
    if (member(error, name).is_null()) continue;
    std::string message = message_in(member(error, name));
    // OpenRouter says only "Provider returned error", and keeps the provider's own words here.
    const std::string raw = text_of(member(member(error, "metadata"), "raw"));
    if (!raw.empty()) message += ": " + raw;
    if (!message.empty()) return message;
  }
  return "";
}

// The message and the codes, but no other field: those may quote the prompt, which could say anything.
std::string evidence_in(const Json& error, std::string_view message) {
  std::string evidence(message.substr(0, message.find("'input':")));
  for (const std::string_view name : {"code", "type", "status"})
    evidence += "\n" + text_of(member(error, name));
  evidence += "\n" + text_of(member(member(error, "metadata"), "reason"));
  if (!member(error, "details").is_null()) evidence += to_text(member(error, "details"));
  return ascii_lower(evidence);
}

FaultKind kind_of(int status, std::string_view evidence, std::optional<double> delay) {
  if (status == 401) return FaultKind::bad_key;
  if (status == 402 || shows(evidence, kQuotaSpent)) return FaultKind::quota_spent;
  // Groq's day is a rolling one, and may have room again in seconds.
  if (status == 429 && evidence.contains("per day") && delay.value_or(86'400) > 60)
    return FaultKind::quota_spent;
  if (shows(evidence, kNeverFits)) return FaultKind::bad_request;
  if (status == 429 || status == 498 || status == 529 || shows(evidence, kBusy))
    return FaultKind::rate_limited;
  if (status == 408 || status == 409 || status == 425 || status >= 499) return FaultKind::transient;
  if (status == 404 || status == 405 || status == 410 || shows(evidence, kUnknownModel))
    return FaultKind::unknown_model;
  if (status == 403 || shows(evidence, kBadKey)) return FaultKind::bad_key;
  if (status >= 400 || evidence.contains("invalid_request_error")) return FaultKind::bad_request;
  return FaultKind::transient;
}

// "7.5s", "820ms" or "1m30s" at the start of `text`.
std::optional<double> seconds_in(std::string_view text) {
  std::optional<double> seconds;
  for (;;) {
    const std::size_t digits = text.find_first_not_of("0123456789.");
    const auto number = parse_number(text.substr(0, digits));
    if (!number || digits == std::string_view::npos) return seconds;
    text.remove_prefix(digits);
    const bool is_ms = text.starts_with("ms");
    const double unit = is_ms ? 0.001 : text[0] == 's' ? 1 : text[0] == 'm' ? 60 : text[0] == 'h' ? 3600 : 0;
    if (unit == 0) return seconds;
    seconds = std::min(seconds.value_or(0) + *number * unit, 86'400.0);
    text.remove_prefix(is_ms ? 2 : 1);
  }
}

std::optional<double> delay_in(std::string_view evidence) {
  for (const std::string_view lead : {R"("retrydelay":")", "try again in ", "retry in "}) {
    const std::size_t at = evidence.find(lead);
    if (at != std::string_view::npos) return seconds_in(evidence.substr(at + lead.size()));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> network_fault(const HttpResponse& response) {
  if (response.withheld) return Fault{FaultKind::unknown_model, response.network_error};
  if (response.cancelled) return Fault{FaultKind::transient, "you stopped it"};
  if (response.timed_out) return Fault{FaultKind::transient, "the request timed out"};
  if (response.redirected) return Fault{FaultKind::unknown_model, "the server redirects elsewhere"};
  if (response.status == 0) return Fault{FaultKind::unreachable, response.network_error};
  return std::nullopt;
}

std::expected<Reply, Fault> read_error(const Json& body, const HttpResponse& response) {
  const Json& outer = body.is_array() ? element(body, 0) : body;
  const Json& error = member(outer, "error").is_object() ? member(outer, "error") : outer;
  std::string message = message_in(error);
  if (message.empty()) message = trim(response.body);
  const std::string setting = text_of(member(error, "param"));
  if (!message.contains(setting)) message = fmt("{}: {}", setting, message);
  const std::string evidence = evidence_in(error, message);

  int status = response.status;
  const double code = number_of(member(error, "code"));
  if (status < 300 && code >= 400 && code < 600) status = static_cast<int>(code);
  message = fmt("HTTP {}{}{}", status, message.empty() ? "" : ": ", message);

  if (status < 300 || status == 400 || status == 403 || status == 422) {
    if (shows(evidence, kBlocked) || member(member(error, "metadata"), "flagged_input").is_string())
      return Reply{.status = ReplyStatus::blocked, .error = std::move(message)};
    if (shows(evidence, kCutOff)) return Reply{.status = ReplyStatus::truncated};
  }
  const auto delay = response.retry_after_s ? response.retry_after_s : delay_in(evidence);
  for (const auto& [sign, kind, remedy] : kKnownFaults)
    if (evidence.contains(sign))
      return std::unexpected(Fault{kind, std::move(message), delay, std::string(remedy)});
  return std::unexpected(Fault{kind_of(status, evidence, delay), std::move(message), delay});
}

void make_presentable(std::string& message, const Secrets& secrets) {
  remove_secrets(message, secrets);
  if (!message.empty()) message = shorten(message, 400);
}

}  // namespace demur::models
