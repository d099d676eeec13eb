// The forward pass on the CPU, which is also the reference for the GPU's.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/backend.hpp"
#include "engine/cpu/matrix.hpp"
#include "engine/cpu/model.hpp"

namespace demur::engine {

// Caches the keys and values of the step's tokens. Gives a column of logits for each token in `wanted`.
Activations forward(CpuModel& model, const Step& step, const std::vector<std::uint32_t>& wanted);

}  // namespace demur::engine
