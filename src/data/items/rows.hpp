// A table's rows as items, with the user's mapping, and an account of the rows that give none.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "data/items/item.hpp"
#include "data/items/roles.hpp"

namespace demur::data {

// Why a benchmark cannot use an item, if it cannot. Null accepts every item.
using ItemCheck = Result<> (*)(const Item& item);

// The columns that would be read, for a preview. It gives what it can of a table that cannot be read.
RoleColumns columns_in_use(const Table& table, const Mapping& mapping);

// Gives each row's item, or its fault. An item's id may be empty or repeated.
// Throws Error for a fault of the whole table.
void for_each_item(const Table& table, const Mapping& mapping, ItemCheck check,
                   const std::function<void(const Row&, Result<Item>)>& take);

struct Reading {
  std::vector<Item> items;
  std::vector<Error> unusable;  // one for each of the other rows
};

// A row without an id gets its number, from 1.
Result<Reading> read_rows(const Table& table, const Mapping& mapping, ItemCheck check);

// Fails with the first of them, unless the mapping says to leave them aside.
Result<> allow_unusable(std::span<const Error> unusable, const Mapping& mapping);

}  // namespace demur::data
