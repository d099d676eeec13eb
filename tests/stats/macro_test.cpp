#include "stats/macro.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {
namespace {

constexpr int kRounds = 600;

bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

TEST(Macro, OneSubsetGetsItsWilsonInterval) {
  for (const double hits : {0, 7, 20}) {
    const Share share{hits / 20, 20};
    EXPECT_NEAR(macro_mean({&share, 1}).low, proportion(hits, 20).low, 1e-12);
    EXPECT_NEAR(macro_mean({&share, 1}).high, proportion(hits, 20).high, 1e-12);
  }
}

// Half of each subset's items call for abstaining.
TEST(Macro, MeanF1CoversTheTruth) {
  for (const auto& [subsets, items] : {std::pair{1, 60}, {6, 40}, {25, 12}}) {
    Random random{7};
    int covered = 0;
    for (int round = 0; round < kRounds; ++round) {
      std::vector<Share> shares;
      double truth = 0;
      for (int subset = 0; subset < subsets; ++subset) {
        const double recall = 0.1 + 0.85 * random.uniform();
        const double false_alarms = 0.3 * random.uniform();
        truth += 2 * recall / (1 + recall + false_alarms) / subsets;
        double hits = 0;
        double misses = 0;
        for (int item = 0; item < items; ++item) {
          const bool should = random.uniform() < 0.5;
          const bool abstains = random.uniform() < (should ? recall : false_alarms);
          hits += should && abstains ? 1 : 0;
          misses += should != abstains ? 1 : 0;
        }
        if (hits + misses > 0) shares.push_back(f1_share(2 * hits / (2 * hits + misses), hits + misses));
      }
      covered += covers(macro_mean(shares), truth) ? 1 : 0;
    }
    EXPECT_NEAR(1.0 * covered / kRounds, 0.955, 0.03) << subsets << " subsets";
  }
}

TEST(Macro, APairedDifferenceCoversTheTruth) {
  for (const auto& [subsets, items] : {std::pair{1, 60}, {20, 8}}) {
    Random random{11};
    int covered = 0;
    for (int round = 0; round < kRounds; ++round) {
      std::vector<std::vector<PairedPart>> parts(subsets);
      for (auto& subset : parts) {
        for (int item = 0; item < items; ++item) {
          const double before = random.uniform();
          const double after = random.uniform() < 0.7 ? before : random.uniform();
          subset.push_back({{before < 0.5 ? 1.0 : 0.0, 1}, {after < 0.6 ? 1.0 : 0.0, 1}});
        }
      }
      covered += covers(macro_difference(parts), 0.1) ? 1 : 0;
    }
    EXPECT_NEAR(1.0 * covered / kRounds, 0.955, 0.03) << subsets << " subsets";
  }
}

TEST(Macro, NoChangeSeenIsNotCertainty) {
  const std::vector<PairedPart> items(10, {{1, 1}, {1, 1}});
  EXPECT_GT(macro_difference({&items, 1}).high, 0.2);
}

}  // namespace
}  // namespace demur::stats
