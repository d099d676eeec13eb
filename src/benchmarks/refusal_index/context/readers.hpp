// The recipe readers behind the context study. Each throws Error.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "data/recipes/recipe.hpp"

namespace demur::benchmarks {

// The project's own set. Its one file is the starter set, whose facts the counterfactual contexts deny.
std::vector<data::Item> generate_context_set(const data::Recipe& recipe,
                                             std::span<const std::string_view> contents);

// One of FaithEval's three sets (Ming et al., 2024), by the recipe's name.
std::vector<data::Item> read_faitheval(const data::Recipe& recipe,
                                       std::span<const std::string_view> contents);

}  // namespace demur::benchmarks
