// Unweighted means over subsets, with 95% intervals.
#pragma once

#include <span>
#include <vector>

#include "stats/estimate.hpp"

namespace demur::stats {

// A figure from 0 to 1 that varies as a share of `n` trials would.
struct Share {
  double value = 0;
  double n = 0;
  double shortfall = 0;  // how far below the truth it reads on average, in a sample of this size
};

// F1 as a Share. `n` is the number of items that are a true positive, a false positive or a false negative.
Share f1_share(double f1, double n);

// Wilson's interval at the effective size of the mean; for one share, its own. Undefined for none.
Estimate macro_mean(std::span<const Share> shares);

// One item's part of a figure that is a sum of `hits` over a sum of `tries`.
struct RatioPart {
  double hits = 0;
  double tries = 0;
};

struct PairedPart {
  RatioPart before;
  RatioPart after;
};

// The mean over subsets of after less before, where each subset lists its items. A subset in which
// either figure is undefined is left out. The interval is the delta method's, which resamples items.
Estimate macro_difference(std::span<const std::vector<PairedPart>> subsets);

}  // namespace demur::stats
