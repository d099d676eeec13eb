// How many grades must be checked for a corrected figure to have a margin.
#pragma once

#include <optional>
#include <string>

#include "report/correction/corrected.hpp"

namespace demur::report {

// Where no checks have measured it: about what a grader with a kappa of 0.75 leaves.
inline constexpr double kUsualUnexplained = 0.45;

// With n of N replies checked, a figure's variance is that with all checked times 1 + unexplained × (N/n −
// 1). `room` is the margin wanted over the margin with all checked. None where it is under 1.
std::optional<std::size_t> checks_needed(double replies, double unexplained, double room);

// For the leading figure of a result that has checks, in a sentence. `margin` is the usual one by default.
struct CheckPlan {
  std::optional<std::size_t> checks;
  std::string reading;
};

CheckPlan plan_checks(const Corrected& corrected, std::optional<double> margin = std::nullopt);

}  // namespace demur::report
