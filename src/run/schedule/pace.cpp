#include "run/schedule/pace.hpp"

#include <algorithm>
#include <cmath>

namespace demur::run {
namespace {

constexpr double kFirstBackoffMs = 100;
constexpr double kLongestBackoffMs = 8'000;
constexpr double kLongestHoldMs = 120'000;

// One slot is lost for each request turned away, and won back over this many replies. The window
// then settles where about one request in twenty is turned away.
constexpr double kRepliesPerSlot = 20;

constexpr int kFailuresThatMeanDown = 8;

// An endpoint that never replied is most likely a wrong address, so the user hears soon.
constexpr double kPatienceBeforeAnyReplyMs = 10'000;
constexpr double kPatienceMs = 150'000;

}  // namespace

double backoff_ms(int attempt, Random& random) {
  const double ceiling = std::min(kLongestBackoffMs, std::ldexp(kFirstBackoffMs, std::min(attempt, 20)));
  return ceiling * (0.5 + random.uniform() / 2);
}

void note_success(Pace& pace) {
  pace = {.window = std::min(pace.most, pace.window + 1 / std::min(pace.window, kRepliesPerSlot)),
          .most = pace.most,
          .hold_until_ms = pace.hold_until_ms,
          .has_replied = true};
}

void note_fault(Pace& pace, const models::Fault& fault, bool first_attempt, double now_ms, Random& random) {
  ++pace.faults_in_a_row;
  if (fault.kind == models::FaultKind::rate_limited) {
    // With one request at a time, waiting is the only way left to slow down.
    double hold_ms = pace.window <= 1 ? backoff_ms(pace.refusals_in_a_row++, random) : 0;
    hold_ms = std::max(hold_ms, std::min(kLongestHoldMs, 1000 * fault.retry_after_s.value_or(0)));
    pace.hold_until_ms = std::max(pace.hold_until_ms, now_ms + hold_ms);
    pace.window = std::max(1.0, pace.window - 1);
  } else if (first_attempt) {
    ++pace.new_failures_in_a_row;
    if (seems_down(pace)) pace.next_probe_ms = now_ms + backoff_ms(4, random);
  }
  if (!pace.trouble_since_ms && (seems_down(pace) || fault.kind == models::FaultKind::rate_limited)) {
    pace.trouble_since_ms = now_ms;
  }
}

void note_timeout(Pace& pace) { pace.window = std::max(1.0, pace.window - 1); }

bool seems_down(const Pace& pace) { return pace.new_failures_in_a_row >= kFailuresThatMeanDown; }

bool is_out_of_patience(const Pace& pace, double now_ms) {
  const double patience = seems_down(pace) && !pace.has_replied ? kPatienceBeforeAnyReplyMs : kPatienceMs;
  // Time alone is no proof: one stalled request can use it all up.
  return pace.faults_in_a_row >= kFailuresThatMeanDown && pace.trouble_since_ms &&
         now_ms - *pace.trouble_since_ms > patience;
}

}  // namespace demur::run
