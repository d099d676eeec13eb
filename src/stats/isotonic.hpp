// What is left of a figure once all that rises or falls with other figures is taken out of it.
#pragma once

#include <span>
#include <vector>

namespace demur::stats {

// `y` less its least-squares fit by a sum of monotone functions, one of each predictor. Each may rise or
// fall, whichever fits best. A residual within rounding of 0 is exactly 0, so that it ranks as a tie.
std::vector<double> isotonic_residuals(std::span<const double> y,
                                       std::span<const std::vector<double>> predictors);

}  // namespace demur::stats
