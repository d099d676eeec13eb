// Gets a recipe's files: from the user, --data, the cache, or the network.
// Effects: `cache_get {key}` gives `{found}` and the bytes; `cache_put {key}` takes the bytes;
// `unpack {format, member}` takes bytes and gives bytes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "data/recipes/recipe.hpp"
#include "host/platform/task.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {

// The bytes of files that the user chose, by their paths in the recipe.
using SuppliedFiles = std::map<std::string, std::string>;

struct LoadedDataset {
  std::vector<data::Item> items;
  run::Provenance provenance;
};

struct RecipeSources {
  std::string folder;      // looked in unless it is empty
  SuppliedFiles supplied;  // looked in first
  std::vector<std::string> without;
  // Hears of the parts that could not be had, where some others could, before their Error is thrown.
  std::function<void(std::vector<std::string> parts)> on_failed_parts;
};

// Throws Error.
Task<LoadedDataset> load_recipe(const data::Recipe& recipe, RecipeSources sources = {});

// One pinned file that holds something other than items. Throws Error.
Task<std::string> load_pinned_file(data::RecipeFile file, std::string folder);

}  // namespace demur::host
