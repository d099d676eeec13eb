#include "stats/break_even.hpp"

#include <algorithm>
#include <cmath>

#include "stats/normal.hpp"

namespace demur::stats {

BreakEven break_even(std::span<const LossChange> clusters) {
  LossChange sum;
  for (const auto& [wrong, declined] : clusters) sum = {sum.wrong + wrong, sum.declined + declined};
  const double decider = sum.wrong != 0 ? sum.wrong : sum.declined;
  BreakEven found{.when_dear = decider > 0 ? 1 : decider < 0 ? -1 : 0};
  if (sum.wrong * sum.declined >= 0) return found;
  found.cost = -sum.declined / sum.wrong;

  // At a cost k, the change in each cluster is k · wrong + declined. The score test of no change, as in
  // McNemar's, passes where a k² + 2 b k + c ≤ 0.
  double a = sum.wrong * sum.wrong, b = sum.wrong * sum.declined, c = sum.declined * sum.declined;
  for (const auto& [wrong, declined] : clusters) {
    a -= kZ95 * kZ95 * wrong * wrong;
    b -= kZ95 * kZ95 * wrong * declined;
    c -= kZ95 * kZ95 * declined * declined;
  }
  const double root = std::sqrt(std::max(0.0, b * b - a * c));
  if (c > 0) found.low = c / (root - b);
  if (a > 0) found.high = (root - b) / a;
  return found;
}

}  // namespace demur::stats
