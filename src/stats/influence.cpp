#include "stats/influence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace demur::stats {

double variance_of(const Influenced& figure) {
  const auto& pulls = figure.pulls;
  const auto clusters = static_cast<double>(pulls.size());
  return std::inner_product(pulls.begin(), pulls.end(), pulls.begin(), 0.0) * clusters /
         std::max(1.0, clusters - 1);
}

PairedDifference influenced_difference(const Influenced& before, const Influenced& after, double level) {
  Influenced change{after.value - before.value, after.pulls};
  change.pulls.resize(std::max(before.pulls.size(), after.pulls.size()));
  for (std::size_t at = 0; at < before.pulls.size(); ++at) change.pulls[at] -= before.pulls[at];
  const double variance = variance_of(change), reach = reach_of_level(level) * std::sqrt(variance);
  return {before.value, after.value, {change.value, change.value - reach, change.value + reach}, variance};
}

}  // namespace demur::stats
