// The figures that the studies set against each other.
#pragma once

#include <span>

#include "stats/sweep.hpp"

namespace demur::benchmarks {

std::span<const stats::RivalMetric> rival_metrics();  // the index first

}  // namespace demur::benchmarks
