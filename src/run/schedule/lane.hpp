// One model's requests in a session, and what to tell the user about them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "run/schedule/agenda.hpp"
#include "run/schedule/pace.hpp"

namespace demur::run {

struct Attempt {
  Job job;
  std::size_t lane = 0;
  int failures = 0;
  int timeouts = 0;
  int charged = 0;  // failures for which the server counted tokens
  std::string last_error;
  std::string last_body;            // what came in place of a reply, if it may have been paid for
  models::Adjustments adjustments;  // as it was last sent
  double sent_ms = 0;
};

struct Lane {
  const models::ModelSpec* spec = nullptr;
  models::Secrets secrets;
  Pace pace;
  models::Adjustments adjustments;
  int in_flight = 0;
  std::multimap<double, Attempt> retries;   // by when they are due
  std::vector<Attempt> parked;              // ran out of attempts in an outage; tried again if it ends
  std::optional<Error> problem;             // set once the lane is given up on
  std::optional<models::Fault> last_fault;  // since its last reply
  int rejections_in_a_row = 0;              // of requests that had not failed before
  double replied_ms = 0;
};

// So many requests were rejected that the fault is unlikely to be theirs. Rejections come back sooner than
// replies, so the lane waits for those in flight before it is given up on.
bool rejects_everything(const Lane& lane);

Error problem_of(const models::ModelSpec& spec, const models::Fault& fault);

// A sentence, if the lane is held up. `oldest_ms` is when its oldest request in flight was sent.
std::optional<std::string> hold_up_of(const Lane& lane, std::optional<double> oldest_ms, double now_ms);

}  // namespace demur::run
