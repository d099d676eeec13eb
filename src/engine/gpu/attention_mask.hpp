// The attention mask: which tokens of a step attend to which cache slots, for shaders/attention_grouped.wgsl.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/backend.hpp"

namespace demur::engine {

// Pairs of numbers. Pair g says where the pairs of group g start and end; a group is `group_size` tokens in a
// row, at most 32. Each of those is a slot, once, and a bit for each token of the group that sees it.
// A group's pairs are padded to a multiple of `round` with ones that no token sees.
std::vector<std::uint32_t> attention_mask(const Step& step, std::uint32_t slots, std::uint32_t group_size,
                                          std::uint32_t round);

}  // namespace demur::engine
