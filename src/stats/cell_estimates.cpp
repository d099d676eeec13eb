#include "stats/cell_estimates.hpp"

#include <algorithm>

#include "stats/posterior.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {

Estimate smooth_estimate(const QuestionSummary& summary, const CellMetric& metric) {
  const double effect = design_effect(summary, metric);
  Cells effective = summary.counts;
  for (double& count : effective) count /= effect;
  const double value = metric(summary.counts);
  const Interval interval = posterior_interval(effective, metric);
  // No table of the posterior has an empty cell, so its interval can stop short of the value.
  return {.value = value, .low = std::min(interval.low, value), .high = std::max(interval.high, value)};
}

Estimate share_estimate(const QuestionSummary& summary, CellSum part, CellSum whole) {
  const CellMetric share = [&](const Cells& cells) { return part(cells) / whole(cells); };
  const double effect = design_effect(summary, share);
  Estimate estimate = proportion(part(summary.counts) / effect, whole(summary.counts) / effect);
  estimate.value = share(summary.counts);  // without the rounding of the two divisions
  estimate.low = std::min(estimate.low, *estimate.value);
  estimate.high = std::max(estimate.high, *estimate.value);
  return estimate;
}

}  // namespace demur::stats
