// What a run's items can be grouped by, and the groups.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/items/item.hpp"

namespace demur::report {

// In fewer items than this, nearly every interval spans most of its range.
inline constexpr std::size_t kSmallestGroup = 10;
inline constexpr std::size_t kMostGroups = 40;

// The subset, the category, the expected action and the source's other columns. A column that holds
// a dictionary gives its keys instead, such as "topic" for SimpleQA's "metadata".
std::vector<std::string> column_names(std::span<const data::Item> items);

// Those of them that part the items into two groups or more, the most promising first. Row numbers, ids and
// notes that are never the same twice are left out.
std::vector<std::string> useful_columns(std::span<const data::Item> items);

struct Grouping {
  std::string column;                  // as the items spell it
  std::vector<std::string> names;      // the largest first; numbers in their own order
  std::vector<std::size_t> of_item;    // positions in `names`
  std::size_t values = 0;              // how many different ones the column holds
  std::size_t pooled_values = 0;       // too rare for a group of their own; they share the last
  bool in_ranges = false;              // its numbers were cut into ranges
  std::vector<std::string> spellings;  // two ways in which one of its values is written, if any has two
};

// Values that differ only in spelling (see spelling.hpp) are one group, named by the commonest of them.
// It looks at no reply, so the choice of groups cannot make a difference appear.
Result<Grouping> group_items(std::span<const data::Item> items, const std::string& column,
                             std::size_t smallest = kSmallestGroup);

}  // namespace demur::report
