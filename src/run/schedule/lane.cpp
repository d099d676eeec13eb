#include "run/schedule/lane.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace demur::run {

bool rejects_everything(const Lane& lane) {
  return lane.rejections_in_a_row >= (lane.pace.has_replied ? 20 : 8);
}

Error problem_of(const models::ModelSpec& spec, const models::Fault& fault) {
  const std::string place = fmt("{} at {}", models::label_of(spec), spec.base_url);
  if (!fault.remedy.empty()) return {place, fault.message, fault.remedy};
  switch (fault.kind) {
    case models::FaultKind::bad_request:
      return {place, fmt("one request after another was rejected ({})", fault.message),
              "Correct the model's name, address or settings, then resume."};
    case models::FaultKind::bad_key:
      return {place, fmt("the key was not accepted ({})", fault.message), "Check the key, then resume."};
    case models::FaultKind::unknown_model:
      return {place, fmt("no such model was found ({})", fault.message),
              "Correct its name or address, or drop it, then resume."};
    case models::FaultKind::quota_spent:
      return {place, fmt("the quota or credit is spent ({})", fault.message),
              "Add credit or wait for the quota to renew, then resume."};
    case models::FaultKind::engine_failed:
      return {models::label_of(spec), "its engine stopped", fault.message};
    case models::FaultKind::rate_limited:
      return {place, fmt("every request is being turned away ({})", fault.message),
              "Check your limits, then resume."};
    default:
      return {place, fmt("the server is not replying ({})", fault.message),
              "Check the address and that the server is running, then resume."};
  }
}

std::optional<std::string> hold_up_of(const Lane& lane, std::optional<double> oldest_ms, double now_ms) {
  constexpr double kLongSilenceMs = 5'000;
  if (lane.problem) return std::nullopt;
  const std::string& name = models::label_of(*lane.spec);
  const auto seconds = [](double ms) { return with_commas(std::llround(ms / 1000)) + " s"; };
  if (lane.last_fault && !lane.retries.empty()) {
    const double wait_ms = std::max(lane.retries.begin()->first, lane.pace.hold_until_ms) - now_ms;
    return fmt(
        "{} {} ({}). Trying again{}.", name,
        lane.last_fault->kind == models::FaultKind::rate_limited ? "is limiting the rate" : "is failing",
        shorten(lane.last_fault->message, 120), wait_ms >= 1000 ? " in " + seconds(wait_ms) : "");
  }
  const double silence_ms = now_ms - std::max(oldest_ms.value_or(now_ms), lane.replied_ms);
  if (silence_ms < kLongSilenceMs) return std::nullopt;
  return fmt("Waiting for {}: no reply for {}, with {} on the way.", name, seconds(silence_ms),
             counted(lane.in_flight, "request"));
}

}  // namespace demur::run
