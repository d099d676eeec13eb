// A matrix of weights, at 16 bits or packed.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/backend.hpp"

namespace demur::engine {

// A column for each token.
using Activations = Eigen::ArrayXXf;

inline constexpr Eigen::Index kPanelRows = 8;
inline constexpr Eigen::Index kTileTokens = 4;    // a tile's sums and operands fill x86-64's 16 registers
inline constexpr Eigen::Index kBlockTokens = 64;  // their inputs stay in the cache while every panel passes

// Rows are kept in panels of eight, and a panel word by word: the order in which `multiply` reads them.
// A row's words are blocks (see packing.hpp), or each two columns at 16 bits.
struct WeightMatrix {
  Eigen::Index rows = 0;
  Eigen::Index columns = 0;
  NumberType type = NumberType::bf16;
  Eigen::Index row_words = 0;
  std::vector<std::uint32_t> words;

  // The panel that starts with this row.
  const std::uint32_t* panel_at(Eigen::Index row) const { return &words[row * row_words]; }
};

// Copies a tile's sums, eight for each token, to the rows that the matrix has.
inline void store_tile(const float* sums, Eigen::Index row, Eigen::Index token, Eigen::Index tokens,
                       Activations& output) {
  const Eigen::Index rows = std::min(kPanelRows, output.rows() - row);
  for (Eigen::Index t = 0; t < tokens; ++t, sums += kPanelRows) {
    float* to = &output(row, token + t);
    // A copy of a fixed size is two instructions, where any other is a call.
    rows == kPanelRows ? std::memcpy(to, sums, kPanelRows * sizeof(float)) : std::copy_n(sums, rows, to);
  }
}

WeightMatrix make_weight_matrix(std::uint32_t rows, std::uint32_t columns, NumberType type);
void store_rows(WeightMatrix& matrix, const TensorChunk& chunk);
Eigen::ArrayXf matrix_row(const WeightMatrix& matrix, Eigen::Index row);

// Each sum runs in the order of the matrix's columns, so a token's result is the same in any batch.
Activations multiply(const WeightMatrix& matrix, const Activations& input);

}  // namespace demur::engine
