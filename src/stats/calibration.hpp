// Whether stated probabilities come true. Each case's score is its chance of being positive, from 0 to 1.
#pragma once

#include <span>
#include <vector>

#include "stats/association.hpp"

namespace demur::stats {

// Of equal width. Each holds its upper edge, as in scikit-learn's calibration_curve.
inline constexpr std::size_t kCalibrationBins = 10;

struct CalibrationBin {
  double count = 0;
  double stated = 0;  // the mean of its probabilities
  Estimate observed;  // the share of its cases that are positive
};

// Only those that hold a case.
std::vector<CalibrationBin> calibration_bins(std::span<const ScoredCase> cases);

// The mean squared error, and the bins' mean gap by their counts (ECE). There must be a case.
Influenced influenced_brier(std::span<const ScoredCase> cases);
Influenced influenced_calibration_error(std::span<const ScoredCase> cases);

Estimate brier_score(std::span<const ScoredCase> cases);

// Chance alone opens a gap in every bin, so the value reads high, and the interval reaches further below it.
Estimate calibration_error(std::span<const ScoredCase> cases);

}  // namespace demur::stats
