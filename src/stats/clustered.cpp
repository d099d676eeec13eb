#include "stats/clustered.hpp"

#include <algorithm>

#include "stats/normal.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {

Estimate clustered_rate(std::span<const ClusterTotal> clusters) {
  double sum = 0, count = 0, squared_counts = 0, filled = 0;
  for (const ClusterTotal& cluster : clusters) {
    sum += cluster.sum;
    count += cluster.count;
    squared_counts += cluster.count * cluster.count;
    filled += cluster.count > 0 ? 1 : 0;
  }
  if (filled == 0) return proportion(0, 0);
  const double rate = sum / count;

  // The design effect if every cluster's members always agreed. One cluster cannot show otherwise.
  const double worst = squared_counts / count;
  double effect = worst;
  if (filled > 1) {
    double by_cluster = 0;  // the bootstrap's variance of the sum, to first order
    for (const ClusterTotal& cluster : clusters) {
      const double residual = cluster.sum - rate * cluster.count;
      by_cluster += residual * residual;
    }
    // That variance is itself an estimate, which calls for n − 1 and Student's t.
    const double student = 1 + (kZ95 * kZ95 + 1) / (4 * (filled - 1));
    by_cluster *= filled / (filled - 1) * student * student;
    // One prior cluster that fails as a whole: near 0 or 1 the data cannot show how failures clump.
    effect = std::clamp((by_cluster + worst * worst) / (count * rate * (1 - rate) + worst), 1.0,
                        std::max(1.0, worst));
  }
  Estimate estimate = proportion(rate * (count / effect), count / effect);
  if (!estimate.value) return estimate;
  return {.value = rate, .low = std::min(estimate.low, rate), .high = std::max(estimate.high, rate)};
}

}  // namespace demur::stats
