// Fields inside a cell, as columns that are named by their paths, such as output.choices[0].text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/items/columns.hpp"
#include "data/items/mapping.hpp"
#include "data/tables/json_cells.hpp"
#include "data/tables/table.hpp"

namespace demur::data {

// Adds a column for each path that the mapping names and the table has.
void add_path_columns(Table& table, const Mapping& mapping);

// Some of the paths that there are, from its first rows, to offer.
std::vector<std::string> nested_paths(const Table& table);

// What is directly inside a cell that is a list or an object, even one that CSV holds as text.
std::optional<std::vector<Member>> members_in(const Cell& cell);

// The first of `members` that has one of these names, however it is spelled, and a value.
const Member* member_called(const std::vector<Member>& members, ColumnNames names);

}  // namespace demur::data
