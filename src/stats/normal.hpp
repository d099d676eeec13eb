// The standard normal distribution, in one and two dimensions.
#pragma once

namespace demur::stats {

// Φ⁻¹(0.975): a 95% interval reaches this many standard errors each way.
inline constexpr double kZ95 = 1.959963984540054;

// Both keep their relative accuracy in the lower tail; for the upper one, use symmetry.
double normal_cdf(double x);
double normal_quantile(double probability);  // −∞ at 0, +∞ at 1

// P(X > h and Y > k) where X and Y have correlation `rho`, from −1 to 1. Tiny values keep their
// relative accuracy. The thresholds may be infinite.
double bivariate_upper_tail(double h, double k, double rho);

// Its inverse in `rho`. It needs h + k ≥ 0 and a positive `tail` of at most half of each margin,
// which holds for the smallest cell of any 2×2 table.
double correlation_of_tail(double h, double k, double tail, double guess);

}  // namespace demur::stats
