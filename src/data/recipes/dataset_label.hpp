#pragma once

#include <string>

#include "data/recipes/hub_dataset.hpp"
#include "data/recipes/recipe.hpp"

namespace demur::data {

// What to call a dataset in anything that leaves the machine: a file loses its folders.
inline std::string dataset_label(const std::string& dataset) {
  return find_recipe(dataset) != nullptr || is_hub_dataset(dataset)
             ? dataset
             : dataset.substr(dataset.find_last_of("/\\") + 1);
}

}  // namespace demur::data
