#pragma once

#include <cstdint>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {

// The rule that backend.hpp gives for a Sample. The logits must be finite.
std::uint32_t sample_token(std::span<const float> logits, const Sample& sample);

}  // namespace demur::engine
