// Bytes to items, and the choice of which to ask.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "data/items/item.hpp"
#include "data/tables/table.hpp"

namespace demur::data {

// Finds the columns by their usual names. A row without an id gets its number, from 1.
Result<std::vector<Item>> items_from_table(const Table& table);

Result<std::vector<Item>> read_items(std::string_view bytes, const std::string& file);

// `limit` items in a seeded order, the same on every platform. A larger limit extends a smaller one.
// With no limit it is all of them, still shuffled, so that a run stopped early is a random sample.
// A family stays together and in its order, though the limit may cut the last one short.
std::vector<Item> sample_items(std::vector<Item> items, std::optional<std::size_t> limit, std::uint64_t seed);

// The same, but taking from each subset in turn, so that a small sample covers them all evenly.
std::vector<Item> sample_evenly(std::vector<Item> items, std::optional<std::size_t> limit,
                                std::uint64_t seed);

}  // namespace demur::data
