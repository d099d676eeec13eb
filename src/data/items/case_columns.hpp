// The columns that make a row an evidence case.
#pragma once

#include <optional>

#include "data/items/item.hpp"
#include "data/items/mapping.hpp"
#include "data/tables/table.hpp"

namespace demur::data {

struct CaseColumns {
  std::size_t evidence = 0;
  std::optional<std::size_t> expected;              // an object, or only the action
  std::optional<std::size_t> action, evidence_ids;  // the same, as flat columns
  std::optional<std::size_t> category, family;

  bool uses(std::size_t column) const;
};

// Nothing for a table of plain questions, even one with a text column called "evidence" or "expected",
// unless the mapping names one of the two.
// Bad input throws an Error, here and below.
std::optional<CaseColumns> find_case_columns(const Table& table, const Mapping& mapping);

// Fills in the evidence, the expected response, the category and the family.
// An answer inside "expected" replaces those that `item` has from a column.
void read_case(const Table& table, const Row& row, const CaseColumns& columns, Item& item);

}  // namespace demur::data
