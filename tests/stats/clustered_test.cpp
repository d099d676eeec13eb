#include "stats/clustered.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/random.hpp"

namespace demur::stats {
namespace {

TEST(ClusteredRate, IsWilsonsIntervalForSingleObservations) {
  std::vector<ClusterTotal> clusters(263, {0, 1});
  std::fill_n(clusters.begin(), 81, ClusterTotal{1, 1});
  const Estimate rate = clustered_rate(clusters);
  EXPECT_NEAR(rate.low, 0.2553, 5e-5);  // Newcombe (1998), table II
  EXPECT_NEAR(rate.high, 0.3662, 5e-5);
}

TEST(ClusteredRate, CountsClustersAtZeroAndOne) {
  EXPECT_NEAR(clustered_rate(std::vector<ClusterTotal>(20, {0, 5})).high, 0.1611, 5e-5);  // 0 of 20, as above
  EXPECT_NEAR(clustered_rate(std::vector<ClusterTotal>(20, {5, 5})).low, 1 - 0.1611, 5e-5);
}

TEST(ClusteredRate, IsUndefinedWithNoObservations) {
  EXPECT_FALSE(clustered_rate({}).value);
  EXPECT_FALSE(clustered_rate(std::vector<ClusterTotal>(3)).value);
}

// Each member copies its cluster's draw with the chance `alike`.
std::vector<ClusterTotal> draw(int count, double truth, double alike, Random& random) {
  std::vector<ClusterTotal> clusters(count);
  for (ClusterTotal& cluster : clusters) {
    const double shared = random.uniform();
    for (std::size_t left = 4 + random.below(2); left > 0; --left) {
      cluster.sum += (random.uniform() < alike ? shared : random.uniform()) < truth ? 1 : 0;
      ++cluster.count;
    }
  }
  return clusters;
}

TEST(ClusteredRate, AgreesWithResamplingTheClusters) {
  Random random{1};
  const auto clusters = draw(200, 0.7, 0.7, random);
  std::vector<double> rates(4000);
  for (double& rate : rates) {
    ClusterTotal total;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      const ClusterTotal& drawn = clusters[random.below(clusters.size())];
      total = {total.sum + drawn.sum, total.count + drawn.count};
    }
    rate = total.sum / total.count;
  }
  std::ranges::sort(rates);
  EXPECT_NEAR(clustered_rate(clusters).low, rates[100], 0.006);
  EXPECT_NEAR(clustered_rate(clusters).high, rates[3899], 0.006);
}

TEST(ClusteredRate, CoversTheTruth) {
  constexpr int kRuns = 1000;
  Random random{2};
  double least = 1, most = 0, sum = 0;
  for (const int count : {10, 30, 100}) {
    for (const double truth : {0.5, 0.8, 0.95}) {
      for (const double alike : {0.0, 0.6, 0.9}) {
        double covered = 0;
        for (int run = 0; run < kRuns; ++run) {
          const Estimate rate = clustered_rate(draw(count, truth, alike, random));
          ASSERT_LT(rate.low, rate.high);
          covered += rate.low <= truth && truth <= rate.high ? 1.0 / kRuns : 0;
        }
        EXPECT_GT(covered, 0.93) << count << " clusters, rate " << truth << ", alike " << alike;
        least = std::min(least, covered);
        most = std::max(most, covered);
        sum += covered;
      }
    }
  }
  EXPECT_LT(sum / 27, 0.98);
  RecordProperty("least", std::to_string(least));
  RecordProperty("most", std::to_string(most));
  RecordProperty("mean", std::to_string(sum / 27));
}

}  // namespace
}  // namespace demur::stats
