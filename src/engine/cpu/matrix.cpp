#include "engine/cpu/matrix.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/backend.hpp"
#include "engine/cpu/lanes.hpp"
#include "engine/cpu/packed_matrix.hpp"
#include "engine/numbers.hpp"
#include "engine/packing.hpp"

namespace demur::engine {
namespace {

using Eigen::Index;
using namespace lanes;

// A panel of 16-bit weights as floats, column by column.
void widen_halves(const WeightMatrix& matrix, Index first_row, float* out) {
  const std::uint32_t* words = matrix.panel_at(first_row);
  const bool is_bf16 = matrix.type == NumberType::bf16;
  for (Index word = 0; word < matrix.row_words; ++word, out += 2 * kPanelRows) {
    for (Index row = 0; row < kPanelRows; row += 4, words += 4) {
      const auto two = load<Words>(words);
      store(out + row, is_bf16 ? __builtin_bit_cast(Floats, two << 16U) : from_f16(two));
      store(out + kPanelRows + row,
            is_bf16 ? __builtin_bit_cast(Floats, two & 0xFFFF0000U) : from_f16(two >> 16U));
    }
  }
}

// One panel times `Tokens` consecutive inputs. Gives eight sums for each.
template <Index Tokens>
void multiply_tile(const float* panel, const float* inputs, Index columns, float* out) {
  std::array<std::array<Floats, 2>, Tokens> sums{};
  for (Index column = 0; column < columns; ++column, panel += kPanelRows) {
    const auto low = load<Floats>(panel);
    const auto high = load<Floats>(panel + 4);
#pragma GCC unroll 4
    for (Index token = 0; token < Tokens; ++token) {
      const float input = inputs[(token * columns) + column];
      sums[token][0] += low * input;
      sums[token][1] += high * input;
    }
  }
  std::memcpy(out, sums.data(), sizeof sums);
}

constexpr std::array kTiles{multiply_tile<1>, multiply_tile<2>, multiply_tile<3>, multiply_tile<kTileTokens>};

Activations multiply_halves(const WeightMatrix& matrix, const Activations& input) {
  Activations output(matrix.rows, input.cols());
  std::vector<float> panel(2 * matrix.row_words * kPanelRows);
  std::array<float, kPanelRows * kTileTokens> sums{};
  for (Index block = 0; block < input.cols(); block += kBlockTokens) {
    const Index block_end = std::min(block + kBlockTokens, input.cols());
    for (Index row = 0; row < matrix.rows; row += kPanelRows) {
      widen_halves(matrix, row, panel.data());
      for (Index token = block; token < block_end; token += kTileTokens) {
        const Index tokens = std::min(kTileTokens, block_end - token);
        kTiles[tokens - 1](panel.data(), input.col(token).data(), matrix.columns, sums.data());
        store_tile(sums.data(), row, token, tokens, output);
      }
    }
  }
  return output;
}

}  // namespace

WeightMatrix make_weight_matrix(std::uint32_t rows, std::uint32_t columns, NumberType type) {
  const std::uint32_t row_words =
      is_packed(type) ? (columns + kBlockWeights - 1) / kBlockWeights * packing_of(type).block_words()
                      : (columns + 1) / 2;
  WeightMatrix matrix{static_cast<Index>(rows), static_cast<Index>(columns), type,
                      static_cast<Index>(row_words)};
  matrix.words.resize((matrix.rows + kPanelRows - 1) / kPanelRows * kPanelRows * row_words);
  return matrix;
}

void store_rows(WeightMatrix& matrix, const TensorChunk& chunk) {
  std::vector<std::uint32_t> words(matrix.row_words);
  for (std::uint32_t i = 0; i < chunk.rows; ++i) {
    hold_row(chunk, i, matrix.type, words);
    const auto row = static_cast<Index>(chunk.first_row) + static_cast<Index>(i);
    std::uint32_t* first =
        &matrix.words[(row / kPanelRows * kPanelRows * matrix.row_words) + (row % kPanelRows)];
    for (Index word = 0; word < matrix.row_words; ++word) first[word * kPanelRows] = words[word];
  }
}

Eigen::ArrayXf matrix_row(const WeightMatrix& matrix, Index row) {
  if (is_packed(matrix.type)) return packed_row(matrix, row);
  Activations panel(kPanelRows, 2 * matrix.row_words);
  widen_halves(matrix, row - (row % kPanelRows), panel.data());
  return panel.row(row % kPanelRows).head(matrix.columns).transpose();
}

Activations multiply(const WeightMatrix& matrix, const Activations& input) {
  return is_packed(matrix.type) ? multiply_packed(matrix, input) : multiply_halves(matrix, input);
}

}  // namespace demur::engine
