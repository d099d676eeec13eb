#include "stats/gaps.hpp"

#include <cmath>

#include "stats/normal.hpp"

namespace demur::stats {

std::optional<std::pair<std::size_t, std::size_t>> clearest_gap(std::span<const Estimate> estimates) {
  double defined = 0;
  for (const Estimate& estimate : estimates) defined += estimate.value ? 1 : 0;
  if (defined < 2) return std::nullopt;
  double clearest = -normal_quantile(0.05 / (defined * (defined - 1)));
  std::optional<std::pair<std::size_t, std::size_t>> pair;
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    for (std::size_t j = 0; j < estimates.size(); ++j) {
      const Estimate &higher = estimates[i], &lower = estimates[j];
      if (!higher.value || !lower.value) continue;
      const double error = std::hypot(*higher.value - higher.low, lower.high - *lower.value) / kZ95;
      if (error <= 0 || *higher.value - *lower.value <= clearest * error) continue;
      clearest = (*higher.value - *lower.value) / error;
      pair = {i, j};
    }
  }
  return pair;
}

}  // namespace demur::stats
