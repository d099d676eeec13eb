// A rate over observations that come in clusters, such as the cases of one family.
#pragma once

#include <span>

#include "stats/estimate.hpp"

namespace demur::stats {

// `count` observations, each from 0 to 1, that add up to `sum`.
struct ClusterTotal {
  double sum = 0;
  double count = 0;
};

// The mean over observations. Its interval is Wilson's at the effective sample size (Korn and Graubard,
// 1998), which comes from the variance of resampling whole clusters. Empty clusters are ignored.
Estimate clustered_rate(std::span<const ClusterTotal> clusters);

}  // namespace demur::stats
