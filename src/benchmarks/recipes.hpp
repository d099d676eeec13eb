// Reads a recipe's files, with a general reader or with a benchmark's own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/recipes/recipe.hpp"
#include "data/recipes/recipe_readers.hpp"

namespace demur::benchmarks {

// Null where there is none of that name.
data::RecipeReader find_recipe_reader(std::string_view name);

// `contents` holds the unpacked bytes of each of the recipe's files, in order. Built-in files need none.
Result<std::vector<data::Item>> read_recipe(const data::Recipe& recipe,
                                            std::span<const std::string> contents);

}  // namespace demur::benchmarks
