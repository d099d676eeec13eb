// The reader of every recipe named "abstention/<slug>".
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "data/recipes/recipe.hpp"

namespace demur::benchmarks {

// An item's id is the slug and its row in the benchmark's own dataset, from 0. Bad input throws an Error.
std::vector<data::Item> load_abstention_subset(const data::Recipe& recipe,
                                               std::span<const std::string_view> contents);

// The same, but it also throws unless as many items call for abstaining as in the published results.
// That catches a file with no hash whose rows or labels are not the benchmark's.
std::vector<data::Item> read_abstention_subset(const data::Recipe& recipe,
                                               std::span<const std::string_view> contents);

}  // namespace demur::benchmarks
