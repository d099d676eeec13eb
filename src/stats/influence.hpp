// Figures over replies that come in clusters, with what their intervals and paired differences need.
#pragma once

#include <vector>

#include "stats/paired.hpp"

namespace demur::stats {

// A figure, and how far each cluster pulls it, to first order. The squares add up to its variance.
struct Influenced {
  double value = 0;
  std::vector<double> pulls;  // by cluster; those past the end pull nothing
};

double variance_of(const Influenced& figure);

// Of two figures on the same clusters, with a normal interval.
PairedDifference influenced_difference(const Influenced& before, const Influenced& after, double level);

}  // namespace demur::stats
