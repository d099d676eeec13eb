// Products with packed weights, in integers. Each block of a token's input is rounded to 16 bits.
#pragma once

#include <Eigen/Core>

#include "engine/cpu/matrix.hpp"

namespace demur::engine {

Eigen::ArrayXf packed_row(const WeightMatrix& matrix, Eigen::Index row);
Activations multiply_packed(const WeightMatrix& matrix, const Activations& input);

}  // namespace demur::engine
