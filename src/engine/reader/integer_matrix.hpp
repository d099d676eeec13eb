// A matrix that is multiplied in whole numbers, which WebAssembly does twice as fast as in floats.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace demur::engine {

// Rows are kept in panels of eight, and a panel by pairs of columns: the order in which `multiply` reads
// them.
struct IntegerMatrix {
  Eigen::Index columns = 0;
  std::vector<std::int16_t> steps;
  Eigen::ArrayXf scales;  // by row
};

// The rows must be a multiple of eight, and the columns even and at most 2,048.
IntegerMatrix to_integers(const Eigen::MatrixXf& weights);

// `input` has a column for each token.
Eigen::ArrayXXf multiply(const IntegerMatrix& matrix, const Eigen::ArrayXXf& input);

}  // namespace demur::engine
