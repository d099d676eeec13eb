// Gets a recipe's files: from the user, --data, the cache, or the network.
// Effects: `cache_get {key}` gives `{found}` and the bytes; `cache_put {key}` takes the bytes;
// `unpack {format, member}` takes bytes and gives bytes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "data/recipes/recipe.hpp"
#include "host/platform/task.hpp"

namespace demur::host {

// The bytes of files that the user chose, by their paths in the recipe.
using SuppliedFiles = std::map<std::string, std::string>;

struct LoadedDataset {
  std::vector<data::Item> items;
  std::map<std::string, std::string> unpinned_files;  // the SHA-256 seen of each, by path: for start_run
};

// `supplied` is looked in first, then `folder` unless it is empty. Throws Error.
Task<LoadedDataset> load_recipe(const data::Recipe& recipe, std::string folder, SuppliedFiles supplied = {});

// One pinned file that holds something other than items. Throws Error.
Task<std::string> load_pinned_file(data::RecipeFile file, std::string folder);

}  // namespace demur::host
