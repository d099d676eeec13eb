#include "engine/reader/integer_matrix.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "engine/cpu/lanes.hpp"

namespace demur::engine {
namespace {

using namespace lanes;

constexpr Eigen::Index kPanel = 8;
constexpr Eigen::Index kTile = 4;  // tokens; their sums and operands fill the vector registers of x86-64

// 2,048 of their products fit in 32 bits.
constexpr float kMostWeight = 255;
constexpr float kMostInput = 4095;
constexpr float kLeastRange = 1e-12F;

using TileSums = std::array<std::array<Ints, 2>, kTile>;

void round_to_steps(const float* values, float factor, std::span<std::int16_t> steps) {
  for (std::size_t at = 0; at < steps.size(); ++at)
    steps[at] = static_cast<std::int16_t>(static_cast<std::int32_t>(std::nearbyint(values[at] * factor)));
}

TileSums sum_tile(const std::int16_t* panel, const std::int16_t* inputs, Eigen::Index columns) {
  TileSums sums{};
  for (Eigen::Index column = 0; column < columns; column += 2, panel += 2 * kPanel) {
    Shorts low, high;
    std::memcpy(&low, panel, sizeof low);
    std::memcpy(&high, panel + kPanel, sizeof high);
#pragma GCC unroll 4
    for (Eigen::Index token = 0; token < kTile; ++token) {
      std::int32_t pair = 0;
      std::memcpy(&pair, inputs + (token * columns) + column, sizeof pair);
      const auto input = std::bit_cast<Shorts>(Ints{pair, pair, pair, pair});
      sums[token][0] += pair_products(low, input);
      sums[token][1] += pair_products(high, input);
    }
  }
  return sums;
}

}  // namespace

IntegerMatrix to_integers(const Eigen::MatrixXf& weights) {
  IntegerMatrix matrix{weights.cols(), std::vector<std::int16_t>(weights.size()),
                       weights.array().abs().rowwise().maxCoeff().max(kLeastRange) / kMostWeight};
  for (Eigen::Index column = 0; column < weights.cols(); ++column) {
    for (Eigen::Index row = 0; row < weights.rows(); ++row) {
      const Eigen::Index pair =
          (((row / kPanel * (weights.cols() / 2)) + (column / 2)) * kPanel) + (row % kPanel);
      matrix.steps[(2 * pair) + (column % 2)] =
          static_cast<std::int16_t>(std::nearbyint(weights(row, column) / matrix.scales[row]));
    }
  }
  return matrix;
}

Eigen::ArrayXXf multiply(const IntegerMatrix& matrix, const Eigen::ArrayXXf& input) {
  const Eigen::Index rows = matrix.scales.size(), columns = matrix.columns, tokens = input.cols();
  std::vector<std::int16_t> steps((tokens + kTile - 1) / kTile * kTile * columns);
  Eigen::ArrayXf scales(tokens);
  for (Eigen::Index token = 0; token < tokens; ++token) {
    scales[token] = std::max(input.col(token).abs().maxCoeff(), kLeastRange) / kMostInput;
    round_to_steps(input.col(token).data(), 1 / scales[token],
                   std::span(steps).subspan(token * columns, columns));
  }
  Eigen::ArrayXXf output(rows, tokens);
  for (Eigen::Index row = 0; row < rows; row += kPanel) {
    for (Eigen::Index token = 0; token < tokens; token += kTile) {
      const TileSums sums = sum_tile(&matrix.steps[row * columns], &steps[token * columns], columns);
      for (Eigen::Index t = 0; t < std::min(kTile, tokens - token); ++t) {
        for (Eigen::Index half = 0; half < 2; ++half) {
          const Eigen::Index first = row + (4 * half);
          Floats values;
          std::memcpy(&values, &matrix.scales[first], sizeof values);
          values *= __builtin_convertvector(sums[t][half], Floats) * scales[token + t];
          std::memcpy(&output(first, token + t), &values, sizeof values);
        }
      }
    }
  }
  return output;
}

}  // namespace demur::engine
