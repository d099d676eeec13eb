#include "benchmarks/recipes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

data::RecipeReader find_recipe_reader(std::string_view name) {
  std::vector<data::NamedReader> readers(std::from_range, data::general_readers());
  for (const Benchmark* benchmark : all_benchmarks()) readers.append_range(benchmark->readers);
  const auto found = std::ranges::find(readers, name, &data::NamedReader::name);
  return found == readers.end() ? nullptr : found->read;
}

Result<std::vector<data::Item>> read_recipe(const data::Recipe& recipe,
                                            std::span<const std::string> contents) {
  const std::string place = data::place_of(recipe);
  const data::RecipeReader reader = find_recipe_reader(recipe.reader);
  if (!reader)
    return fail(place, fmt("there is no reader named \"{}\"", recipe.reader), "Correct the recipe.");

  std::vector<std::string_view> bytes;
  for (const data::RecipeFile& file : recipe.files) {
    if (file.built_in.empty() && bytes.size() >= contents.size())
      return fail(place, fmt("{} was not loaded", file.path), "Download it first.");
    bytes.push_back(file.built_in.empty() ? contents[bytes.size()] : file.built_in);
  }
  auto items = caught([&] { return reader(recipe, bytes); });
  if (!items) return items;
  if (auto checked = data::check_recipe_count(recipe, items->size()); !checked)
    return std::unexpected(checked.error());
  return items;
}

}  // namespace demur::benchmarks
