#include "stats/agreement.hpp"

#include <algorithm>
#include <cmath>

#include "stats/proportion.hpp"

namespace demur::stats {

Agreement agreement_in(const std::vector<std::vector<std::int64_t>>& table) {
  std::int64_t n = 0, agreed = 0, by_chance = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    std::int64_t row = 0, column = 0;
    for (std::size_t j = 0; j < table.size(); ++j) {
      row += table[i][j];
      column += table[j][i];
    }
    n += row;
    agreed += table[i][i];
    by_chance += row * column;
  }
  const Estimate share = proportion(static_cast<double>(agreed), static_cast<double>(n));
  if (!share.value) return {n, share, share};
  if (by_chance == n * n)
    return {n, share, {.reason = "Both gave one and the same verdict throughout. Check more replies."}};
  const double chance = static_cast<double>(by_chance) / static_cast<double>(n * n);
  const auto beyond_chance = [&](double part) { return std::max(-1.0, (part - chance) / (1 - chance)); };
  return {n, share, {beyond_chance(*share.value), beyond_chance(share.low), beyond_chance(share.high)}};
}

Estimate stratified_share(std::span<const Stratum> strata) {
  double size = 0, hits = 0, below = 0, above = 0;
  for (const Stratum& stratum : strata) {
    if (stratum.size == 0) continue;
    const Estimate share =
        proportion(static_cast<double>(stratum.hits), static_cast<double>(stratum.sampled));
    if (!share.value) return {.reason = "A part of the whole has not been sampled."};
    const auto weight = static_cast<double>(stratum.size);
    size += weight;
    hits += weight * *share.value;
    if (stratum.sampled == stratum.size) continue;
    below = std::hypot(below, weight * (*share.value - share.low));
    above = std::hypot(above, weight * (share.high - *share.value));
  }
  if (size == 0) return {.reason = "There is nothing to count."};
  return {hits / size, std::max(0.0, (hits - below) / size), std::min(1.0, (hits + above) / size)};
}

}  // namespace demur::stats
