// How far two graders agree, and a share estimated from a sample that was drawn stratum by stratum.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stats/estimate.hpp"

namespace demur::stats {

struct Agreement {
  std::int64_t n = 0;
  Estimate share;  // of the pairs that agree, with Wilson's interval
  Estimate kappa;
};

// `table[i][j]` counts what one put in class i and the other in class j. Kappa is Cohen's (1960). Its
// interval is that of `share`, rescaled: unlike the usual standard error, it keeps its width when all pairs
// agree.
Agreement agreement_in(const std::vector<std::vector<std::int64_t>>& table);

struct Stratum {
  std::int64_t size = 0;
  std::int64_t sampled = 0;  // at random
  std::int64_t hits = 0;     // among those
};

// The share of hits in all the strata together. The strata's Wilson intervals are combined as in Zou and
// Donner (2008); one that was counted in full adds no width. Undefined if a stratum was not sampled.
Estimate stratified_share(std::span<const Stratum> strata);

}  // namespace demur::stats
