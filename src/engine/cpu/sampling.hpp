#pragma once

#include <cstdint>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {

// The rule that backend.hpp gives for a Sample. The logits must be finite.
std::uint32_t sample_token(std::span<const float> logits, const Sample& sample);

// At temperature 1.
float log_probability(std::span<const float> logits, std::uint32_t token);

}  // namespace demur::engine
