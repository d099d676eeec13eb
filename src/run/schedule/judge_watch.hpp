// A judge whose verdicts cannot be read must not be paid for a whole run.
#pragma once

#include <cstdint>
#include <optional>

#include "run/run.hpp"

namespace demur::run {

// Of one session, so that a run can be resumed once the judge is mended.
struct JudgeWatch {
  std::int64_t verdicts = 0;
  std::int64_t unreadable = 0;
};

// Call it after each reply of the judge. Gives the reason to stop, once there is one.
std::optional<Error> watch_judge(JudgeWatch& watch, const Run& run, Role role, const Call& call);

}  // namespace demur::run
