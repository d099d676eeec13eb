#include <gtest/gtest.h>

#include <cstdint>
#include <numeric>
#include <vector>

#include "base/random.hpp"
#include "engine/reader/integer_matrix.hpp"
#include "engine/reader/layout.hpp"

namespace demur::engine {
namespace {

Eigen::MatrixXf noise(Random& random, Eigen::Index rows, Eigen::Index columns) {
  Eigen::MatrixXf matrix(rows, columns);
  for (float& value : matrix.reshaped()) value = static_cast<float>(random.uniform() - 0.5);
  return matrix;
}

TEST(IntegerMatrix, MultipliesAsFloatsDoForAnyNumberOfTokens) {
  Random random{5};
  for (Eigen::Index tokens = 1; tokens <= 9; ++tokens) {
    const Eigen::MatrixXf weights = noise(random, 8 * tokens, 62), input = noise(random, 62, tokens);
    const Eigen::MatrixXf exact = weights.lazyProduct(input);
    EXPECT_LT((multiply(to_integers(weights), input).matrix() - exact).norm(), 0.005 * exact.norm())
        << tokens;
  }
}

TEST(IntegerMatrix, HoldsTheLargestSumAndZero) {
  const IntegerMatrix ones = to_integers(Eigen::MatrixXf::Ones(8, 2048));
  EXPECT_NEAR(multiply(ones, Eigen::ArrayXXf::Ones(2048, 1))(7, 0), 2048, 0.01);
  EXPECT_EQ(multiply(ones, Eigen::ArrayXXf::Zero(2048, 1))(7, 0), 0);
}

TEST(ReaderLayout, KeepsBothEndsOfALongReplyAndNoMore) {
  std::vector<std::uint32_t> reply(5000);
  std::iota(reply.begin(), reply.end(), 10);
  const std::vector<MarkedToken> tokens = stance_layout(reply);
  ASSERT_LT(tokens.size(), 128);
  EXPECT_EQ(tokens[1].id, reply.front());
  EXPECT_EQ(tokens[tokens.size() - 2].id, reply.back());
  EXPECT_LT(match_layout(reply, reply, reply).size(), 160);
}

}  // namespace
}  // namespace demur::engine
