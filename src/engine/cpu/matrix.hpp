// A matrix of weights, stored at 16 or 8 bits and multiplied in 32.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

#include "engine/backend.hpp"

namespace demur::engine {

// A column for each token.
using Activations = Eigen::ArrayXXf;

// Rows are kept in panels of eight, and a panel column by column: the order in which `multiply` reads them.
struct WeightMatrix {
  Eigen::Index rows = 0;
  Eigen::Index columns = 0;
  NumberType half_type = NumberType::bf16;
  std::vector<std::uint16_t> halves;  // at 16 bits
  std::vector<std::int8_t> steps;     // at 8 bits
  std::vector<float> scales;          // by row; 1 at 16 bits
};

WeightMatrix make_weight_matrix(std::uint32_t rows, std::uint32_t columns, const BackendOptions& options);
void store_rows(WeightMatrix& matrix, const TensorChunk& chunk);
Eigen::ArrayXf matrix_row(const WeightMatrix& matrix, Eigen::Index row);

// Each sum runs in the order of the matrix's columns, so a token's result is the same in any batch.
Activations multiply(const WeightMatrix& matrix, const Activations& input);

}  // namespace demur::engine
