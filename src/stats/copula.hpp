// The 2×2 table of refusals against errors, and the Gaussian copula that is fitted to it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "stats/estimate.hpp"

namespace demur::stats {

struct Counts {
  std::int64_t answered_correct = 0;
  std::int64_t answered_wrong = 0;
  std::int64_t refused_correct = 0;  // refused, then right when made to guess
  std::int64_t refused_wrong = 0;

  std::int64_t total() const { return answered_correct + answered_wrong + refused_correct + refused_wrong; }
  bool operator==(const Counts&) const = default;
};

// A question is refused, or wrong, when its latent value exceeds that threshold.
struct CopulaFit {
  double rho = 0;
  double refusal_threshold = 0;
  double error_threshold = 0;
};

// The maximum-likelihood fit; none if the refusal rate or the error rate is 0 or 1.
std::optional<CopulaFit> fit_copula(const Counts& counts);

// The index is the copula's rank correlation (Spearman's): (6/π)·asin(ρ/2).
double index_of_rho(double rho);
double rho_of_index(double index);

}  // namespace demur::stats
