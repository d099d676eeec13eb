// What follows from a model's shape: the sizes of its matrices, its cache and a step.
#pragma once

#include <cstdint>
#include <utility>

#include "engine/backend.hpp"
#include "engine/config.hpp"

namespace demur::engine {

// Rows and columns. A vector is one row.
std::pair<std::uint32_t, std::uint32_t> matrix_shape(const ModelConfig& config, TensorRole role);

// Sets the sizes of the cache and of a step, and whether the cache is of f16.
BackendOptions with_sizes(const ModelConfig& config, BackendOptions options);

// Roughly what the weights and a cache of f32 take.
double model_bytes(const ModelConfig& config, const BackendOptions& options);

}  // namespace demur::engine
