#include "stats/paired.hpp"

#include <algorithm>
#include <cmath>

#include "stats/normal.hpp"

namespace demur::stats {
namespace {

// Of gained less lost, at the likeliest table whose difference is `delta`.
double variance_at(double delta, double gained, double lost, double n) {
  const double linear = (2 * n - gained + lost) * delta - gained - lost;
  const double root = std::sqrt(std::max(0.0, linear * linear + 8 * n * lost * delta * (1 - delta)));
  return n * ((root - linear) / (2 * n) + delta * (1 - delta));
}

double upper_limit(double gained, double lost, double n, double reach) {
  double inside = (gained - lost) / n;
  double outside = 1;
  for (int halving = 0; halving < 45; ++halving) {
    const double delta = (inside + outside) / 2;
    const double miss = gained - lost - n * delta;
    (miss * miss <= reach * reach * variance_at(delta, gained, lost, n) ? inside : outside) = delta;
  }
  return outside;
}

struct StratumSums {
  double before = 0;
  double after = 0;
  double variance = 0;   // unbiased
  double shortfall = 0;  // how far below the truth the difference reads on average, to first order
  double clusters = 0;
  double effective_n = 0;  // Kish's, on the side that has less
};

std::optional<StratumSums> summarize(std::span<const PairedPortion> clusters) {
  PairedPortion total;
  for (const auto& [before, after] : clusters) {
    total.before += before;
    total.after += after;
  }
  if (total.before.tries == 0 || total.after.tries == 0) return std::nullopt;
  StratumSums stratum{total.before.hits / total.before.tries, total.after.hits / total.after.tries};
  double weight_before = 0, weight_after = 0;
  for (const auto& [before, after] : clusters) {
    if (before.tries == 0 && after.tries == 0) continue;
    const double pull_before = (before.hits - before.tries * stratum.before) / total.before.tries;
    const double pull_after = (after.hits - after.tries * stratum.after) / total.after.tries;
    stratum.variance += std::pow(pull_after - pull_before, 2);
    stratum.shortfall +=
        pull_after * after.tries / total.after.tries - pull_before * before.tries / total.before.tries;
    weight_before += before.tries * before.most_tries / (total.before.tries * total.before.tries);
    weight_after += after.tries * after.most_tries / (total.after.tries * total.after.tries);
    ++stratum.clusters;
  }
  stratum.effective_n = 1 / std::max(weight_before, weight_after);
  // One cluster shows no spread, so all of its difference may be chance.
  stratum.variance = stratum.clusters > 1 ? stratum.variance * stratum.clusters / (stratum.clusters - 1)
                                          : std::pow(stratum.after - stratum.before, 2);
  return stratum;
}

}  // namespace

double reach_of_level(double level) { return -normal_quantile((1 - level) / 2); }

Estimate paired_proportions(double gained, double lost, double n, double level) {
  if (!(n > 0)) return {.reason = "No item was scored on both sides."};
  const double reach = reach_of_level(level);
  // NOLINTNEXTLINE(readability-suspicious-call-argument): the lower limit is the mirror of the upper.
  return {(gained - lost) / n, -upper_limit(lost, gained, n, reach), upper_limit(gained, lost, n, reach)};
}

PairedDifference ratio_difference(std::span<const std::vector<PairedPortion>> strata, double level) {
  StratumSums sum;
  double count = 0, inverse_sizes = 0;
  for (const auto& clusters : strata) {
    const auto stratum = summarize(clusters);
    if (!stratum) continue;
    ++count;
    sum.before += stratum->before;
    sum.after += stratum->after;
    sum.variance += stratum->variance;
    sum.shortfall += stratum->shortfall;
    sum.clusters += stratum->clusters;
    inverse_sizes += 1 / stratum->effective_n;
  }
  if (count == 0) return {.difference = {.reason = "The shared items do not define it on both sides."}};
  const double value = std::clamp((sum.after - sum.before) / count, -1.0, 1.0);
  const double variance = sum.variance / (count * count);

  // A table of n items, of which the share `changed` differ, has the variance (changed − value²) / (n − 1).
  const double spread = variance * (sum.clusters - 1) / sum.clusters;
  double n = count * count / inverse_sizes;
  if (spread > 0 && value * value < 1) n = std::min(n, (1 - value * value) / spread);
  const double changed = std::clamp(n * spread + value * value, std::min(1.0, std::abs(value)), 1.0);
  const Estimate table = paired_proportions(n * (changed + value) / 2, n * (changed - value) / 2, n, level);
  // A ratio from a small stratum is biased. Chance averages out over strata, and that does not.
  const double low = std::clamp(table.low + std::min(0.0, sum.shortfall / count), -1.0, value);
  const double high = std::clamp(table.high + std::max(0.0, sum.shortfall / count), value, 1.0);
  return {sum.before / count, sum.after / count, {value, low, high}, variance};
}

}  // namespace demur::stats
