#include "benchmarks/data_shape.hpp"

#include <algorithm>
#include <map>

#include "benchmarks/recipes.hpp"

namespace demur::benchmarks {

DataShape shape_of(const Benchmark& benchmark, std::string name, std::span<const data::Item> items,
                   std::size_t size) {
  DataShape shape{std::move(name), size};
  if (items.empty()) return shape;
  struct Count {
    double items = 0;
    double to_abstain = 0;
  };
  std::map<std::string_view, Count> subsets;
  std::map<std::string_view, double> families;
  for (const data::Item& item : items) {
    Count& subset = subsets[benchmark.subset_of != nullptr ? benchmark.subset_of(item) : ""];
    ++subset.items;
    subset.to_abstain += item.should_abstain.value_or(false) ? 1 : 0;
    if (!item.family.empty()) ++families[item.family];
  }
  const auto count = static_cast<double>(items.size());
  // The size of the average item's family.
  for (const auto& [family, members] : families) shape.family_size += members * (members - 1) / count;
  shape.subsets.clear();
  for (const auto& [subset, seen] : subsets) {
    shape.subsets.push_back(
        {std::string(subset), seen.items * static_cast<double>(size) / count, seen.to_abstain / seen.items});
  }
  return shape;
}

DataShape shape_of(const data::Recipe& recipe) {
  const Benchmark& benchmark = *find_benchmark(recipe.benchmark);
  if (data::is_built_in(recipe)) {
    if (const auto items = read_recipe(recipe, std::vector<std::string>(recipe.files.size())))
      return shape_of(benchmark, recipe.name, *items, items->size());
  }
  DataShape shape{.name = recipe.name, .size = recipe.count, .subsets = {}};
  for (const data::Recipe* part : data::parts_of(recipe)) {
    // A part is named "BENCHMARK/SUBSET".
    const data::Item of_part{.subset = part->name.substr(part->name.find('/') + 1)};
    shape.subsets.push_back(
        {benchmark.subset_of != nullptr ? std::string(benchmark.subset_of(of_part)) : part->name,
         static_cast<double>(std::max<std::size_t>(1, part->count))});
  }
  return shape;
}

}  // namespace demur::benchmarks
