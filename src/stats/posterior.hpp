#pragma once

#include "stats/cells.hpp"

namespace demur::stats {

struct Interval {
  double low = 0;
  double high = 0;
};

// The central 95% of a smooth metric over tables from Dirichlet(counts + ½). It integrates on a
// fixed grid instead of drawing tables, so it needs no seed and has no sampling noise.
Interval posterior_interval(const Cells& counts, const CellMetric& metric);

}  // namespace demur::stats
