#include "stats/normal.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace demur::stats {
namespace {

TEST(Normal, TheQuantileInvertsTheDistributionFarIntoTheTail) {
  EXPECT_NEAR(normal_quantile(0.975), kZ95, 1e-14);
  for (const double p : {1e-300, 1e-19, 1e-9, 0.01, 0.3, 0.5, 0.9})
    EXPECT_NEAR(normal_cdf(normal_quantile(p)) / p, 1, 1e-11) << p;
  EXPECT_EQ(normal_quantile(0), -INFINITY);
  EXPECT_EQ(normal_quantile(1), INFINITY);
}

TEST(Normal, TheBivariateTailMatchesItsClosedForms) {
  for (const double rho : {-1.0, -0.999999, -0.4, 0.0, 0.7, 0.999999, 1.0})
    EXPECT_NEAR(bivariate_upper_tail(0, 0, rho), 0.25 + std::asin(rho) / (2 * std::numbers::pi), 1e-11);
  for (const double h : {-40.0, -6.0, -1.0, 0.0, 0.3, 2.0, 9.0}) {
    for (const double k : {-8.0, -0.3, 1.0, 12.0}) {
      EXPECT_NEAR(bivariate_upper_tail(h, k, 0) / (normal_cdf(-h) * normal_cdf(-k)), 1, 1e-9)
          << h << " " << k;
      EXPECT_NEAR(bivariate_upper_tail(h, k, 1 - 1e-15) / normal_cdf(-std::max(h, k)), 1, 1e-9)
          << h << " " << k;
      for (const double rho : {-1.0, -1 + 1e-15, -0.99, 0.2, 0.9})
        EXPECT_NEAR(bivariate_upper_tail(h, k, rho) + bivariate_upper_tail(h, -k, -rho), normal_cdf(-h),
                    1e-9);
    }
  }
}

TEST(Normal, TheBivariateTailTakesInfiniteThresholds) {
  EXPECT_EQ(bivariate_upper_tail(INFINITY, -INFINITY, 0.5), 0);
  EXPECT_EQ(bivariate_upper_tail(-INFINITY, -INFINITY, 0.5), 1);
  EXPECT_EQ(bivariate_upper_tail(1, -INFINITY, -0.5), normal_cdf(-1));
  EXPECT_TRUE(std::isnan(bivariate_upper_tail(0, NAN, 0.5)));
}

}  // namespace
}  // namespace demur::stats
