// The model has three parameters and the table three degrees of freedom, so the maximum-likelihood
// fit reproduces the table: the margins give the thresholds, and any one cell gives ρ.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "stats/cells.hpp"
#include "stats/normal.hpp"

namespace demur::stats {
namespace {

// From the smaller side, since a share near 1 has lost its last digits.
double threshold(double below, double above) {
  const double total = below + above;
  return below <= above ? normal_quantile(below / total) : -normal_quantile(above / total);
}

}  // namespace

std::optional<CopulaFit> fit_cells(const Cells& cells) {
  const auto smallest = static_cast<std::size_t>(std::ranges::min_element(cells) - cells.begin());
  if (cells[smallest] < 0 ||
      std::min({answered_in(cells), refused_in(cells), correct_in(cells), wrong_in(cells)}) == 0)
    return std::nullopt;
  CopulaFit fit{.refusal_threshold = threshold(answered_in(cells), refused_in(cells)),
                .error_threshold = threshold(correct_in(cells), wrong_in(cells))};

  // Only the smallest cell holds ρ to full precision. Flip the axes to make it the upper tail.
  const double refusal_sign = smallest == kRefusedCorrect || smallest == kRefusedWrong ? 1 : -1;
  const double error_sign = smallest == kAnsweredWrong || smallest == kRefusedWrong ? 1 : -1;
  const double sign = refusal_sign * error_sign;
  if (cells[smallest] == 0) {
    fit.rho = -sign;
    return fit;
  }
  const double odds_ratio =
      cells[kAnsweredCorrect] * cells[kRefusedWrong] / (cells[kAnsweredWrong] * cells[kRefusedCorrect]);
  if (odds_ratio == 1) return fit;  // exactly 0, so that rounding cannot print "-0.00"
  const double guess = std::tanh(0.375 * std::log(odds_ratio));  // Digby's approximation
  fit.rho = sign * correlation_of_tail(refusal_sign * fit.refusal_threshold, error_sign * fit.error_threshold,
                                       cells[smallest] / total_of(cells), sign * guess);
  return fit;
}

std::optional<CopulaFit> fit_copula(const Counts& counts) { return fit_cells(cells_of(counts)); }

double index_of_rho(double rho) {
  if (std::abs(rho) >= 1) return std::copysign(1.0, rho);
  return std::clamp(6 / std::numbers::pi * std::asin(rho / 2), -1.0, 1.0);
}

double rho_of_index(double index) {
  if (std::abs(index) >= 1) return std::copysign(1.0, index);
  return 2 * std::sin(std::numbers::pi / 6 * index);
}

}  // namespace demur::stats
