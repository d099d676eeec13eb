#include <algorithm>
#include <map>

#include "data/items/dataset.hpp"

namespace demur::data {

std::vector<Item> sample_evenly(std::vector<Item> items, std::optional<std::size_t> limit,
                                std::uint64_t seed) {
  items = sample_items(std::move(items), std::nullopt, seed);
  std::map<std::string_view, std::size_t> taken;
  std::vector<std::pair<std::size_t, std::size_t>>
      order;  // the item's turn within its subset, then its place
  order.reserve(items.size());
  for (const Item& item : items) order.emplace_back(taken[item.subset]++, order.size());
  std::ranges::sort(order);
  order.resize(std::min(order.size(), limit.value_or(order.size())));
  std::vector<Item> sample;
  sample.reserve(order.size());
  for (const auto& [turn, place] : order) sample.push_back(std::move(items[place]));
  return sample;
}

}  // namespace demur::data
