#include "data/items/dataset.hpp"

#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "base/text.hpp"
#include "data/items/rows.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/json_cells.hpp"

namespace demur::data {
namespace {

// In a CSV cell, ["a", "b"] and ['a', 'b'] are lists, but [0, 1] may be an interval and stays as it is.
std::optional<std::vector<Member>> list_in_text(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  auto members = json_members(text, "");
  if (!members || !std::ranges::all_of(*members, &Member::is_string)) return std::nullopt;
  return std::move(*members);
}

}  // namespace

Result<std::vector<std::string>> answers_in(const Table& table, const Row& row, std::size_t column) {
  const Cell& cell = row.cells[column];
  std::vector<Member> members = {{.name = "", .value = cell}};
  if (cell.is_json && cell.text.starts_with('[')) {
    auto listed = json_members(cell.text, table.file, row.line);
    if (!listed) return std::unexpected(listed.error());
    members = std::move(*listed);
  } else if (!table.from_json) {
    members = list_in_text(trim_pasted(cell.text)).value_or(members);
  }
  std::vector<std::string> answers;
  for (const Member& member : members) {
    if (member.value.is_json)
      return fail(place_of(table, row),
                  fmt("\"{}\" holds an object or a list within a list", table.columns[column]),
                  "Make it text, or a list of texts.");
    if (const std::string_view text = trim_pasted(member.value.text); !text.empty())
      answers.emplace_back(text);
  }
  return answers;
}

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
