// AbstentionBench's 31 subsets.
#pragma once

#include <span>
#include <string_view>

namespace demur::benchmarks {

struct AbstentionSubset {
  std::string_view slug;  // its recipe is "abstention/" and this
  std::string_view name;  // as published; Item::subset holds this
  std::string_view scenario;
};

std::span<const AbstentionSubset> abstention_subsets();

// By name or slug; null for a subset of the user's own.
const AbstentionSubset* find_abstention_subset(std::string_view name);

}  // namespace demur::benchmarks
