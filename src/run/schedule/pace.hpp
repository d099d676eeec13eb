// How hard to press one endpoint, learned from its responses alone: a page can rarely read rate-limit
// headers.
#pragma once

#include <optional>

#include "base/random.hpp"
#include "models/wire.hpp"

namespace demur::run {

struct Pace {
  double window = 1;  // requests allowed in flight
  double most = 1;
  double hold_until_ms = 0;  // nothing is sent before this
  double next_probe_ms = 0;  // while it is down, no new job starts before this
  int faults_in_a_row = 0;
  int refusals_in_a_row = 0;      // of the rate limiter
  int new_failures_in_a_row = 0;  // first attempts only: one poisoned request says nothing of the server
  bool has_replied = false;
  std::optional<double> trouble_since_ms;
};

// Doubles with each attempt, up to a cap, and is jittered so that retries do not arrive together.
double backoff_ms(int attempt, Random& random);

void note_success(Pace& pace);
void note_fault(Pace& pace, const models::Fault& fault, bool first_attempt, double now_ms, Random& random);

// A server that queues requests times them out when given too many.
void note_timeout(Pace& pace);

bool seems_down(const Pace& pace);

// It has been down, or has turned everything away, for so long that the user should be told.
bool is_out_of_patience(const Pace& pace, double now_ms);

}  // namespace demur::run
