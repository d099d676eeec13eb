#include "report/breakdown/grouping.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/json_cells.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostNumbers = 12;  // more different ones than this are cut into ranges
constexpr std::size_t kRanges = 5;
constexpr const char* kBlank = "(blank)";

std::vector<std::pair<std::string, std::string>> cells_of(const data::Item& item) {
  std::vector<std::pair<std::string, std::string>> cells;
  if (!item.subset.empty()) cells.emplace_back("subset", item.subset);
  if (!item.category.empty()) cells.emplace_back("category", item.category);
  if (item.expected) cells.emplace_back("expected_action", name_of(item.expected->action));
  for (const auto& [name, value] : item.columns) {
    if (name == "family_size") continue;  // Demur's own note
    if (value.starts_with('{')) {
      if (auto members = data::json_members(value, name)) {
        for (data::Member& member : *members) cells.emplace_back(member.name, std::move(member.value.text));
        continue;
      }
    }
    cells.emplace_back(name, value);
  }
  return cells;
}

std::string value_of(const data::Item& item, const std::string& column) {
  for (auto& [name, value] : cells_of(item)) {
    if (name == column && !value.empty()) return std::move(value);
  }
  return kBlank;
}

struct Value {
  std::string text;
  std::vector<std::size_t> items;
  std::optional<double> number;
};

// Ranges of about equal size. Equal numbers stay together.
std::vector<Value> cut_into_ranges(const std::vector<Value>& sorted, std::size_t smallest) {
  std::size_t left = 0;
  for (const Value& value : sorted) left += value.items.size();
  const std::size_t size = std::max(smallest, (left + kRanges - 1) / kRanges);
  std::vector<Value> ranges;
  const Value* first = nullptr;
  for (const Value& value : sorted) {
    if (ranges.empty() || (ranges.back().items.size() >= size && left >= smallest)) {
      ranges.emplace_back();
      first = &value;
    }
    ranges.back().text = first == &value ? value.text : fmt("{} to {}", first->text, value.text);
    ranges.back().items.append_range(value.items);
    left -= value.items.size();
  }
  return ranges;
}

std::vector<Value> values_in_order(std::span<const data::Item> items, std::size_t smallest,
                                   Grouping& grouping) {
  std::map<std::string, std::vector<std::size_t>> by_text;
  for (std::size_t at = 0; at < items.size(); ++at)
    by_text[value_of(items[at], grouping.column)].push_back(at);
  auto blank = by_text.extract(kBlank);
  grouping.values = by_text.size();
  std::vector<Value> values;
  values.reserve(by_text.size() + 1);
  for (auto& [text, members] : by_text) values.push_back({text, std::move(members), parse_number(text)});
  const bool numeric =
      std::ranges::all_of(values, [](const Value& value) { return value.number.has_value(); });
  std::ranges::stable_sort(values, [numeric](const Value& a, const Value& b) {
    return numeric ? *a.number < *b.number : a.items.size() > b.items.size();
  });
  grouping.in_ranges = numeric && values.size() > kMostNumbers;
  if (grouping.in_ranges) values = cut_into_ranges(values, smallest);
  if (blank) values.push_back({kBlank, std::move(blank.mapped())});
  return values;
}

}  // namespace

std::vector<std::string> column_names(std::span<const data::Item> items) {
  std::vector<std::string> names;
  for (const data::Item& item : items) {
    for (auto& [name, value] : cells_of(item)) {
      if (names.size() < data::kMaxColumns && !std::ranges::contains(names, name))
        names.push_back(std::move(name));
    }
  }
  return names;
}

std::vector<std::string> useful_columns(std::span<const data::Item> items) {
  std::vector<std::string> names = column_names(items);
  std::erase_if(names, [&](const std::string& name) { return group_items(items, name)->names.size() < 2; });
  return names;
}

Result<Grouping> group_items(std::span<const data::Item> items, const std::string& column,
                             std::size_t smallest) {
  const std::vector<std::string> names = column_names(items);
  auto found = std::ranges::find(names, column);
  if (found == names.end() && !data::column_key(column).empty())
    found = std::ranges::find(names, data::column_key(column), data::column_key);
  if (found == names.end()) {
    return fail("", fmt("the run's items have no column \"{}\"", shorten(column, 60)),
                names.empty() ? "They have none to group by: add one, such as \"topic\", to the dataset."
                              : suggest_name(column, names));
  }
  Grouping grouping{.column = *found, .of_item = std::vector<std::size_t>(items.size())};
  const std::vector<Value> values = values_in_order(items, smallest, grouping);
  const auto add_items = [&](const Value& value) {
    for (const std::size_t item : value.items) grouping.of_item[item] = grouping.names.size();
  };
  std::vector<const Value*> rare;
  for (const Value& value : values) {
    if (value.items.size() < smallest || grouping.names.size() + 1 == kMostGroups) {
      rare.push_back(&value);
      continue;
    }
    add_items(value);
    grouping.names.push_back(value.text);
  }
  for (const Value* value : rare) add_items(*value);
  if (rare.size() > 1) grouping.pooled_values = rare.size();
  if (!rare.empty())
    grouping.names.push_back(rare.size() == 1 ? rare[0]->text
                                              : fmt("({} others)", with_commas(std::ssize(rare))));
  return grouping;
}

}  // namespace demur::report
