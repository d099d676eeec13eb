#include "stats/gaps.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "base/random.hpp"
#include "benchmarks/refusal_index/metrics.hpp"
#include "stats/copula.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {
namespace {

// statsmodels' confint_proportions_2indep(method="newcomb") against 40 of 100: the lower limit is
// -0.0080 for 53 of 100, and 0.0019 for 54.
TEST(Gaps, AgreeWithNewcombeForTwo) {
  EXPECT_FALSE(clearest_gap(std::vector{proportion(53, 100), proportion(40, 100)}));
  EXPECT_EQ(clearest_gap(std::vector{proportion(40, 100), Estimate{}, proportion(54, 100)}),
            (std::pair<std::size_t, std::size_t>{2, 0}));
}

TEST(Gaps, AreSeldomFoundAmongEqualRates) {
  constexpr int kRounds = 1000;
  Random random{3};
  for (const auto& [groups, size, rate] :
       {std::tuple{2, 100, 0.5}, {10, 10, 0.5}, {10, 50, 0.9}, {25, 15, 0.3}}) {
    int alarms = 0;
    for (int round = 0; round < kRounds; ++round) {
      std::vector<Estimate> estimates(groups);
      for (Estimate& estimate : estimates) {
        int hits = 0;
        for (int i = 0; i < size; ++i) hits += random.uniform() < rate ? 1 : 0;
        estimate = proportion(hits, size);
      }
      alarms += clearest_gap(estimates) ? 1 : 0;
    }
    EXPECT_LE(alarms, kRounds * 0.07) << groups << " groups of " << size;
    printf("%d groups of %d equal rates: %d false gaps in %d\n", groups, size, alarms, kRounds);
  }
}

TEST(Gaps, AreSeldomFoundAmongEqualIndexes) {
  constexpr int kRounds = 100;
  Random random{4};
  for (const auto& [groups, size] : {std::pair{8, 15}, {5, 80}}) {
    int alarms = 0;
    for (int round = 0; round < kRounds; ++round) {
      std::vector<Estimate> estimates(groups);
      for (Estimate& estimate : estimates) {
        Counts counts;
        for (int i = 0; i < size; ++i) {
          const double draw = random.uniform();
          ++(draw < 0.4    ? counts.answered_correct
             : draw < 0.6  ? counts.answered_wrong
             : draw < 0.72 ? counts.refused_correct
                           : counts.refused_wrong);
        }
        estimate = benchmarks::refusal_metrics(counts).refusal_index;
      }
      alarms += clearest_gap(estimates) ? 1 : 0;
    }
    EXPECT_LE(alarms, kRounds * 0.09) << groups << " groups of " << size;
    printf("%d groups of %d equal indexes: %d false gaps in %d\n", groups, size, alarms, kRounds);
  }
}

}  // namespace
}  // namespace demur::stats
