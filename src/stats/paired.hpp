// Differences between two results on the same items. docs/results.md has the methods.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/cells.hpp"
#include "stats/estimate.hpp"

namespace demur::stats {

struct PairedDifference {
  std::optional<double> before;
  std::optional<double> after;
  Estimate difference;  // after less before, with an interval at the level that was asked for
  double variance = 0;  // of the difference, by resampling clusters; it falls as 1 / clusters
};

// How many standard errors an interval at this level, such as 0.95, reaches each way.
double reach_of_level(double level);

// Tango's (1998) score interval for the difference of two shares of the same `n` items, of which `gained`
// count only after and `lost` only before. It leaves out 0 just where McNemar's test rejects.
// Effective counts need not be whole.
Estimate paired_proportions(double gained, double lost, double n, double level);

// A cluster's part of a figure from 0 to 1 that is a sum of `hits` over a sum of `tries`.
struct Portion {
  double hits = 0;
  double tries = 0;
  double most_tries = tries;  // had each try been a hit; in an F-score, a hit counts twice
};

inline Portion& operator+=(Portion& sum, const Portion& part) {
  return sum = {sum.hits + part.hits, sum.tries + part.tries, sum.most_tries + part.most_tries};
}

struct PairedPortion {
  Portion before;
  Portion after;
};

// The unweighted mean over strata, each of which lists its clusters. A stratum counts only if the figure is
// defined on both sides. The interval is Tango's, at the counts that would give the same variance.
PairedDifference ratio_difference(std::span<const std::vector<PairedPortion>> strata, double level);

// One question's replies on each side.
struct PairedCells {
  Cells before{};
  Cells after{};
};

// Of the copula's rank correlation. Each side gets an interval on Fisher's scale, from its table with half a
// question added to each cell; Zou and Donner's (2008) method joins the two, given their correlation.
PairedDifference index_difference(std::span<const PairedCells> questions, double level);

}  // namespace demur::stats
