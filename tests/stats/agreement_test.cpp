#include "stats/agreement.hpp"

#include <gtest/gtest.h>

#include <cstdio>

#include "base/random.hpp"
#include "stats/tables.hpp"
#include "support/files.hpp"

namespace demur::stats {
namespace {

using CountTable = std::vector<std::vector<std::int64_t>>;

TEST(Kappa, MatchesScikitLearn) {
  const auto rows = number_rows(read_test_file("tests/stats/fixtures/kappa.csv").value());
  ASSERT_EQ(rows.size(), 24);
  for (const auto& row : rows) {
    CountTable table(3);
    for (std::size_t cell = 0; cell < 9; ++cell)
      table[cell / 3].push_back(static_cast<std::int64_t>(row[cell]));
    EXPECT_NEAR(agreement_in(table).kappa.value.value(), row[9], 1e-12);
  }
}

TEST(Kappa, ClaimsNoMoreThanTheDataHold) {
  EXPECT_FALSE(agreement_in({{0, 0}, {0, 0}}).kappa.value);
  EXPECT_FALSE(agreement_in({{12, 0}, {0, 0}}).kappa.value);
  const Estimate perfect = agreement_in({{5, 0}, {0, 5}}).kappa;
  EXPECT_EQ(perfect.value, 1);
  EXPECT_LT(perfect.low, 0.5);
}

// The second grader copies the first with chance `kappa`, and otherwise draws afresh. That is its true kappa.
TEST(Kappa, IntervalCovers) {
  constexpr int kTrials = 1000;
  Random random{1};
  double worst = 1;
  for (const double common : {0.34, 0.7}) {
    const auto draw = [&] { return random.uniform() < common ? 0 : 1 + random.below(2); };
    for (const double kappa : {0.2, 0.6, 0.9}) {
      for (const int n : {20, 50, 200}) {
        double covered = 0;
        for (int trial = 0; trial < kTrials; ++trial) {
          CountTable table(3, std::vector<std::int64_t>(3));
          for (int i = 0; i < n; ++i) {
            const std::size_t first = draw();
            ++table[first][random.uniform() < kappa ? first : draw()];
          }
          const Estimate found = agreement_in(table).kappa;
          covered += !found.value || (found.low <= kappa && kappa <= found.high);
        }
        worst = std::min(worst, covered / kTrials);
      }
    }
  }
  std::printf("kappa: least coverage %.3f\n", worst);
  EXPECT_GE(worst, 0.92);
}

TEST(StratifiedShare, WeighsBySizeAndIsExactForACensus) {
  const Estimate census = stratified_share(std::vector<Stratum>{{10, 10, 5}, {90, 90, 0}, {}});
  EXPECT_EQ(census.value, 0.05);
  EXPECT_EQ(census.low, census.high);
  EXPECT_NEAR(*stratified_share(std::vector<Stratum>{{200, 40, 20}, {800, 10, 1}}).value, 0.18, 1e-12);
  EXPECT_FALSE(stratified_share(std::vector<Stratum>{{200, 40, 20}, {800, 0, 0}}).value);
}

TEST(StratifiedShare, IntervalCoversAfterOneRoundOfAnAudit) {
  constexpr int kTrials = 2000;
  Random random{2};
  double worst = 1;
  for (const std::int64_t doubtful : {1000, 3000, 7000}) {
    for (const auto& [high, low] : {std::pair{0.25, 0.03}, {0.1, 0.005}, {0.5, 0.15}}) {
      const double truth = low + (high - low) * static_cast<double>(doubtful) / 10'000;
      double covered = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        Stratum strata[] = {{doubtful, 40}, {10'000 - doubtful, 10}};
        for (int i = 0; i < 40; ++i) strata[0].hits += random.uniform() < high;
        for (int i = 0; i < 10; ++i) strata[1].hits += random.uniform() < low;
        const Estimate found = stratified_share(strata);
        covered += found.low <= truth && truth <= found.high;
      }
      worst = std::min(worst, covered / kTrials);
    }
  }
  std::printf("stratified share: least coverage %.3f\n", worst);
  EXPECT_GE(worst, 0.92);
}

}  // namespace
}  // namespace demur::stats
