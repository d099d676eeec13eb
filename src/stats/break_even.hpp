// The cost of a wrong answer, in refusals, at which two systems cost the same.
#pragma once

#include <optional>
#include <span>

#include "stats/estimate.hpp"

namespace demur::stats {

// In one cluster, the later system's counts less the earlier one's.
struct LossChange {
  double wrong = 0;
  double declined = 0;
};

struct BreakEven {
  // The sign of the later system's change in cost, where a wrong answer costs very much.
  int when_dear = 0;
  // None where one system has no more of either loss, so that the better one never changes.
  std::optional<double> cost;
  // Fieller's 95% interval, which is the costs at which the two are too close to call. `high` is none where
  // it has no end.
  double low = 0;
  std::optional<double> high;
};

BreakEven break_even(std::span<const LossChange> clusters);

}  // namespace demur::stats
