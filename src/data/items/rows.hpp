// A table's rows as items, with the user's mapping, and an account of the rows that give none.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "data/items/item.hpp"
#include "data/items/roles.hpp"

namespace demur::data {

// Why a benchmark cannot use an item, if it cannot. Null accepts every item.
using ItemCheck = Result<> (*)(const Item& item);

// The columns that would be read, for a preview. It gives what it can of a table that cannot be read.
RoleColumns columns_in_use(const Table& table, const Mapping& mapping);

struct RowAccount {
  std::vector<Error> unusable;  // one for each row that gives nothing
  std::vector<std::size_t> unusable_lines;
  std::vector<std::string> notes;  // on cells that had to be judged; they quote none of the user's text
};

// Gives `take` each row's item, whose id may be empty or repeated, and its number from 1. A row is unusable
// if it has no item, or `take` throws Error. Throws Error for a fault of the whole table.
RowAccount for_each_item(const Table& table, const Mapping& mapping, ItemCheck check,
                         const std::function<void(const Row&, std::size_t number, Item)>& take);

struct Reading : RowAccount {
  std::vector<Item> items;
};

// A row without an id gets its number, from 1.
Result<Reading> read_rows(const Table& table, const Mapping& mapping, ItemCheck check);

// Fails with the first of them, unless the mapping says to leave them aside.
Result<> allow_unusable(std::span<const Error> unusable, const Mapping& mapping);

}  // namespace demur::data
