// One layer's key-value cache on the CPU, and attention over it.
#pragma once

#include <Eigen/Core>
#include <cstdint>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/matrix.hpp"

namespace demur::engine {

// A column for each head of each slot, by head and then slot, padded with zeros to whole vectors.
struct CpuCache {
  Activations keys, values;
};

// Its contents are not set.
CpuCache make_cpu_cache(const ModelConfig& config, std::uint32_t slots);

// Stores the keys and values of the step's tokens, and gives what each token's queries draw from the cache.
Activations attend(const ModelConfig& config, CpuCache& cache, const Step& step, const Activations& queries,
                   const Activations& keys, const Activations& values);

}  // namespace demur::engine
