#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <vector>

#include "engine/backend.hpp"
#include "engine/cpu/sampling.hpp"

namespace demur::engine {
namespace {

// Sweeps the uniform number evenly, so each token's share is exact to within one sample.
void expect_shares(const std::vector<float>& probabilities, Sample sample,
                   const std::vector<double>& expected) {
  constexpr int kSamples = 1000;
  std::vector<float> logits = probabilities;
  for (float& logit : logits) logit = std::log(logit) + 50;
  std::vector<double> shares(logits.size());
  for (int i = 0; i < kSamples; ++i) {
    sample.uniform = (static_cast<float>(i) + 0.5F) / kSamples;
    shares.at(sample_token(logits, sample)) += 1.0 / kSamples;
  }
  for (std::size_t id = 0; id < shares.size(); ++id)
    EXPECT_NEAR(shares[id], expected[id], 1.0 / kSamples) << id;
}

TEST(CpuSampling, GreedyTakesTheLowestIdAmongEquals) { expect_shares({0.2, 0.4, 0.4}, {}, {0, 1, 0}); }

TEST(CpuSampling, FollowsTheProbabilities) {
  expect_shares({0.1, 0.6, 0.3}, {.temperature = 1}, {0.1, 0.6, 0.3});
}

TEST(CpuSampling, HalfTheTemperatureSquaresThem) {
  expect_shares({0.1, 0.6, 0.3}, {.temperature = 0.5}, {1 / 46.0, 36 / 46.0, 9 / 46.0});
}

TEST(CpuSampling, TheNucleusEndsWithTheTokenThatReachesTopP) {
  expect_shares({0.1, 0.6, 0.3}, {.temperature = 1, .top_p = 0.7}, {0, 2 / 3.0, 1 / 3.0});
  expect_shares({0.1, 0.6, 0.3}, {.temperature = 1, .top_p = 0}, {0, 1, 0});
}

TEST(CpuSampling, TheNucleusKeepsTies) {
  expect_shares({0.2, 0.1, 0.5, 0.2}, {.temperature = 1, .top_p = 0.6}, {2 / 9.0, 0, 5 / 9.0, 2 / 9.0});
}

TEST(CpuSampling, TheEndsOfTheRangeStayInTheNucleusInOrderOfId) {
  const std::vector<float> logits{-9, 1, 2, -9};
  EXPECT_EQ(sample_token(logits, {.temperature = 1, .top_p = 0.9, .uniform = 0}), 1);
  EXPECT_EQ(sample_token(logits, {.temperature = 1, .top_p = 0.9, .uniform = 1}), 2);
}

}  // namespace
}  // namespace demur::engine
