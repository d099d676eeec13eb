// What a plan needs to know of a dataset.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "data/recipes/recipe.hpp"

namespace demur::benchmarks {

struct SubsetShape {
  std::string name;
  double size = 0;                      // only their ratios matter where the dataset's size is not known
  std::optional<double> abstain_share;  // of its items, those that call for abstaining
};

struct DataShape {
  std::string name;
  std::size_t size = 0;  // 0 where it is not known
  double family_size = 1;
  std::vector<SubsetShape> subsets = {{"", 1}};  // never empty
};

// `items` are a sample of a dataset of `size`, or all of it.
DataShape shape_of(const Benchmark& benchmark, std::string name, std::span<const data::Item> items,
                   std::size_t size);

// Downloads nothing: it reads data that is built in, and otherwise goes by the recipe's counts.
DataShape shape_of(const data::Recipe& recipe);

}  // namespace demur::benchmarks
