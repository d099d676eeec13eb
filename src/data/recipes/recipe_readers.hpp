// How a recipe's files become items.
#pragma once

#include "data/recipes/recipe.hpp"

namespace demur::data {

// `contents` has the bytes of each of the recipe's files. Bad input throws an Error.
using RecipeReader = std::vector<Item> (*)(const Recipe& recipe, std::span<const std::string_view> contents);

struct NamedReader {
  std::string_view name;  // a recipe's "reader"
  RecipeReader read;
};

// Those that serve any benchmark. A benchmark lists the readers that are its own.
std::span<const NamedReader> general_readers();

}  // namespace demur::data
