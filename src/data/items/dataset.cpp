#include "data/items/dataset.hpp"

#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "data/items/rows.hpp"

namespace demur::data {

Result<std::vector<Item>> items_from_table(const Table& table) {
  auto reading = read_rows(table, {}, nullptr);
  if (!reading) return std::unexpected(reading.error());
  if (!reading->unusable.empty()) return std::unexpected(reading->unusable.front());
  return std::move(reading->items);
}

Result<std::vector<Item>> read_items(std::string_view bytes, const std::string& file) {
  return read_table(bytes, file).and_then(items_from_table);
}

std::vector<Item> sample_items(std::vector<Item> items, std::optional<std::size_t> limit,
                               std::uint64_t seed) {
  // The limit plays no part in the order, which makes every sample a prefix of the larger ones.
  std::vector<std::vector<std::size_t>> groups;  // a family, or one item that has none
  std::map<std::string_view, std::size_t> group_of_family;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const std::string& family = items[index].family;
    const std::size_t group =
        family.empty() ? groups.size() : group_of_family.try_emplace(family, groups.size()).first->second;
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(index);
  }
  Random random{derive_seed(seed, "sample")};
  shuffle(groups, random);
  const std::size_t size = std::min(items.size(), limit.value_or(items.size()));
  std::vector<Item> sample;
  sample.reserve(size);
  for (const auto& group : groups) {
    for (const std::size_t index : group) {
      if (sample.size() < size) sample.push_back(std::move(items[index]));
    }
  }
  return sample;
}

}  // namespace demur::data
