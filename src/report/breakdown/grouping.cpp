#include "report/breakdown/grouping.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/json_cells.hpp"
#include "report/breakdown/spelling.hpp"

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

// One for each spelling key, in the order of their names. The blank one has no text.
std::vector<Value> distinct_values(std::span<const data::Item> items, Grouping& grouping) {
  std::map<std::string, std::vector<std::size_t>> by_text;
  for (std::size_t at = 0; at < items.size(); ++at)
    by_text[std::string(data::trim_pasted(value_of(items[at], grouping.column)))].push_back(at);
  std::map<std::string, std::vector<Value>> by_key;
  for (auto& [text, members] : by_text)
    by_key[text == kBlank ? "" : spelling_key(text)].push_back(
        {text, std::move(members), parse_number(text)});
  std::vector<Value> values;
  for (auto& [key, spellings] : by_key) {
    std::ranges::stable_sort(spellings, std::greater{},
                             [](const Value& value) { return value.items.size(); });
    Value& value = values.emplace_back(spellings.front());
    for (const Value& other : std::span(spellings).subspan(1)) value.items.append_range(other.items);
    if (key.empty())
      value.text.clear();
    else if (spellings.size() > 1 && grouping.spellings.empty())
      grouping.spellings = {spellings[0].text, spellings[1].text};
  }
  std::ranges::sort(values, {}, &Value::text);
  return values;
}

std::vector<Value> values_in_order(std::span<const data::Item> items, std::size_t smallest,
                                   Grouping& grouping) {
  std::vector<Value> values = distinct_values(items, grouping);
  std::vector<std::size_t> blank;
  if (!values.empty() && values.front().text.empty()) {
    blank = std::move(values.front().items);
    values.erase(values.begin());
  }
  grouping.values = values.size();
  const bool numeric =
      std::ranges::all_of(values, [](const Value& value) { return value.number.has_value(); });
  std::ranges::stable_sort(values, [numeric](const Value& a, const Value& b) {
    return numeric ? *a.number < *b.number : a.items.size() > b.items.size();
  });
  grouping.in_ranges = numeric && values.size() > kMostNumbers;
  if (grouping.in_ranges) values = cut_into_ranges(values, smallest);
  if (!blank.empty()) values.push_back({kBlank, std::move(blank)});
  return values;
}

// "doc_id", "Row", "docId", and the "Unnamed: 0" that pandas writes.
bool is_named_as_id(const std::string& column) {
  constexpr std::string_view kEndings[] = {"id", "uuid", "idx", "index", "row", "line", "no", "#", "hash"};
  const std::string key = spelling_key(column);
  const std::string_view last = std::string_view(key).substr(key.rfind(' ') + 1);
  return column.ends_with("Id") || column.ends_with("ID") || key.starts_with("unnamed") ||
         std::ranges::contains(kEndings, last.substr(0, last.find_last_not_of("_.") + 1));
}

// Whole numbers, each of them once, with few gaps: the rows are being counted.
bool counts_rows(std::span<const data::Item> items, const Grouping& grouping) {
  if (grouping.values < items.size()) return false;
  std::vector<double> numbers;
  for (const data::Item& item : items) {
    numbers.push_back(parse_number(trim(value_of(item, grouping.column))).value_or(0.5));
    if (numbers.back() != std::floor(numbers.back())) return false;
  }
  const auto [least, most] = std::ranges::minmax(numbers);
  return most - least < 2 * static_cast<double>(items.size());
}

// From the best to open on, to the one that is not offered.
enum class Promise { topic, labels, ranges, lopsided, long_or_id, none };

Promise promise_of(std::span<const data::Item> items, const Grouping& grouping) {
  constexpr std::size_t kLongestLabel = 60;
  constexpr std::string_view kTopics[] = {"subset", "category", "topic", "subject", "domain"};
  if (grouping.names.size() < 2) return Promise::none;
  const bool is_id = is_named_as_id(grouping.column);
  if (grouping.in_ranges) return is_id || counts_rows(items, grouping) ? Promise::none : Promise::ranges;
  std::size_t groups = 0, covered = 0, largest = 0, letters = 0;  // of the groups that are one real value
  for (std::size_t at = 0; at < grouping.names.size() - (grouping.pooled_values > 0 ? 1 : 0); ++at) {
    if (grouping.names[at] == kBlank) continue;
    const auto size = static_cast<std::size_t>(std::ranges::count(grouping.of_item, at));
    ++groups;
    covered += size;
    largest = std::max(largest, size);
    letters += grouping.names[at].size();
  }
  if (groups == 0) return Promise::none;
  if (is_id || letters > kLongestLabel * groups) return Promise::long_or_id;
  if (groups < 2 || 3 * covered < items.size() || 10 * largest > 9 * items.size()) return Promise::lopsided;
  return std::ranges::contains(kTopics, data::column_key(grouping.column)) ? Promise::topic : Promise::labels;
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
  std::map<Promise, std::vector<std::string>> ranked;
  for (const std::string& name : column_names(items))
    ranked[promise_of(items, *group_items(items, name))].push_back(name);
  std::vector<std::string> names;
  for (const auto& [promise, columns] : ranked)
    if (promise != Promise::none) names.append_range(columns);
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
