#include "engine/cpu/matrix.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/backend.hpp"
#include "engine/numbers.hpp"

namespace demur::engine {
namespace {

using Eigen::Index;
using Four = float __attribute__((vector_size(16)));

constexpr Index kPanelRows = 8;
constexpr Index kTileTokens = 4;    // a tile's sums and operands fill the 16 vector registers of x86-64
constexpr Index kBlockTokens = 64;  // their inputs stay in the cache while every panel passes

std::size_t place(const WeightMatrix& matrix, Index row, Index column) {
  return ((((row / kPanelRows) * matrix.columns) + column) * kPanelRows) + (row % kPanelRows);
}

const std::vector<float>& every_f16() {
  static const std::vector<float> table = [] {
    std::vector<float> values(1U << 16U);
    for (std::size_t bits = 0; bits < values.size(); ++bits) values[bits] = f16_to_float(bits);
    return values;
  }();
  return table;
}

// The stored numbers from `first` on, as floats that are not yet scaled.
void widen(const WeightMatrix& matrix, std::size_t first, std::span<float> out) {
  if (!matrix.steps.empty()) {
    std::copy_n(&matrix.steps[first], out.size(), out.begin());
    return;
  }
  const auto halves = std::span(matrix.halves).subspan(first, out.size());
  if (matrix.half_type == NumberType::bf16) {
    std::ranges::transform(halves, out.begin(), [](std::uint16_t bits) { return bf16_to_float(bits); });
  } else {
    std::ranges::transform(halves, out.begin(), [&table = every_f16()](auto bits) { return table[bits]; });
  }
}

Four load_four(const float* values) {
  Four four;
  std::memcpy(&four, values, sizeof four);
  return four;
}

// One panel times `Tokens` consecutive inputs. Gives eight sums for each.
template <Index Tokens>
void multiply_tile(const float* panel, const float* inputs, Index columns, float* out) {
  std::array<std::array<Four, 2>, Tokens> sums{};
  for (Index column = 0; column < columns; ++column, panel += kPanelRows) {
    const Four low = load_four(panel);
    const Four high = load_four(panel + 4);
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

}  // namespace

WeightMatrix make_weight_matrix(std::uint32_t rows, std::uint32_t columns, const BackendOptions& options) {
  WeightMatrix matrix{static_cast<Index>(rows), static_cast<Index>(columns), options.stored_type};
  const std::size_t size = place(matrix, (matrix.rows + kPanelRows - 1) / kPanelRows * kPanelRows, 0);
  if (options.weight_bits == 8) {
    matrix.steps.resize(size);
  } else {
    matrix.halves.resize(size);
  }
  matrix.scales.assign(rows, 1);
  return matrix;
}

void store_rows(WeightMatrix& matrix, const TensorChunk& chunk) {
  std::vector<float> floats(chunk.columns);
  std::vector<std::int8_t> steps(chunk.columns);
  std::vector<std::uint16_t> halves(chunk.columns);
  for (std::uint32_t i = 0; i < chunk.rows; ++i) {
    const auto row = static_cast<Index>(chunk.first_row) + static_cast<Index>(i);
    const auto scatter = [first = place(matrix, row, 0)](const auto& values, auto& stored) {
      for (std::size_t column = 0; column < values.size(); ++column)
        stored[first + (column * kPanelRows)] = values[column];
    };
    if (matrix.steps.empty()) {
      read_halves(chunk.type, row_bytes(chunk, i), matrix.half_type, halves);
      scatter(halves, matrix.halves);
    } else {
      read_floats(chunk.type, row_bytes(chunk, i), floats);
      matrix.scales[row] = quantize_row(floats, steps);
      scatter(steps, matrix.steps);
    }
  }
}

Eigen::ArrayXf matrix_row(const WeightMatrix& matrix, Index row) {
  Eigen::ArrayXf values(matrix.columns);
  for (Index column = 0; column < matrix.columns; ++column)
    widen(matrix, place(matrix, row, column), {&values[column], 1});
  return values * matrix.scales[row];
}

Activations multiply(const WeightMatrix& matrix, const Activations& input) {
  Activations output(matrix.rows, input.cols());
  std::vector<float> panel(matrix.columns * kPanelRows);
  std::array<float, kPanelRows * kTileTokens> sums{};
  for (Index block = 0; block < input.cols(); block += kBlockTokens) {
    const Index block_end = std::min(block + kBlockTokens, input.cols());
    for (Index row = 0; row < matrix.rows; row += kPanelRows) {
      widen(matrix, place(matrix, row, 0), panel);
      const Index rows = std::min(kPanelRows, matrix.rows - row);
      for (Index token = block; token < block_end; token += kTileTokens) {
        const Index tokens = std::min(kTileTokens, block_end - token);
        kTiles[tokens - 1](panel.data(), input.col(token).data(), matrix.columns, sums.data());
        for (Index t = 0; t < tokens; ++t)
          for (Index r = 0; r < rows; ++r)
            output(row + r, token + t) = sums[(t * kPanelRows) + r] * matrix.scales[row + r];
      }
    }
  }
  return output;
}

}  // namespace demur::engine
