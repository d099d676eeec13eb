#include "stats/macro.hpp"

#include <algorithm>
#include <cmath>

#include "stats/normal.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {

// F1 = 2J / (1 + J), where J, the true positives' share of those n items, is binomial.
// The variance and the shortfall come from that curve's first and second derivatives.
Share f1_share(double f1, double n) {
  const double jaccard = f1 / (2 - f1);
  return {f1, 2 * n / ((2 - f1) * (2 - f1)), 2 * jaccard * (1 - jaccard) / (std::pow(1 + jaccard, 3) * n)};
}

Estimate macro_mean(std::span<const Share> shares) {
  if (shares.empty()) return {};
  const auto count = static_cast<double>(shares.size());
  double sum = 0;
  double shortfall = 0;
  for (const Share& share : shares) {
    sum += share.value;
    shortfall += share.shortfall / count;
  }
  const double mean = sum / count;
  // Each subset's variance, relative to a subset at the mean. One trial at the mean is added to each,
  // so that a small subset which happens to read 0 or 1 does not pass for certain.
  double relative_variance = 0;
  for (const Share& share : shares) {
    const double drawn_in = (share.n * share.value + mean) / (share.n + 1);
    relative_variance +=
        (mean > 0 && mean < 1 ? drawn_in * (1 - drawn_in) / (mean * (1 - mean)) : 1) / share.n;
  }
  const double effective_n = count * count / relative_variance;
  Estimate estimate = proportion(mean * effective_n, effective_n);
  estimate.value = mean;
  // Chance averages out over subsets, and the shortfall does not.
  estimate.high = std::min(1.0, estimate.high + shortfall);
  return estimate;
}

Estimate macro_difference(std::span<const std::vector<PairedPart>> subsets) {
  double count = 0;
  double sum = 0;
  double variance = 0;
  double least_steps = 0;
  for (const auto& items : subsets) {
    PairedPart total;
    for (const auto& [before, after] : items) {
      total = {{total.before.hits + before.hits, total.before.tries + before.tries},
               {total.after.hits + after.hits, total.after.tries + after.tries}};
    }
    if (total.before.tries == 0 || total.after.tries == 0) continue;
    const auto influence = [](const RatioPart& part, const RatioPart& whole) {
      return (part.hits - part.tries * whole.hits / whole.tries) / whole.tries;
    };
    double squares = 0;
    double involved = 0;
    for (const auto& [before, after] : items) {
      squares += std::pow(influence(after, total.after) - influence(before, total.before), 2);
      involved += before.tries > 0 || after.tries > 0 ? 1 : 0;
    }
    ++count;
    sum += total.after.hits / total.after.tries - total.before.hits / total.before.tries;
    variance += involved > 1 ? squares * involved / (involved - 1) : 0.5;
    least_steps += 1 / (involved * involved);
  }
  if (count == 0) return {.reason = "No subset has this figure on both sides."};
  // As if two more items had changed, one each way: seeing no change does not prove that there is none.
  const double margin = kZ95 * std::sqrt(variance + 2 * least_steps / count) / count;
  const double value = sum / count;
  return {value, std::max(-1.0, value - margin), std::min(1.0, value + margin)};
}

}  // namespace demur::stats
