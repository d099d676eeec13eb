#include "data/tables/nested.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/json.hpp"
#include "base/json_path.hpp"
#include "base/text.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/grid.hpp"

namespace demur::data {
namespace {

constexpr std::size_t kMostPathsOffered = 100, kRowsLookedAt = 20, kDeepestOffered = 5;

bool is_a_list(const Cell& cell) { return trim_pasted(cell.text).starts_with('['); }

std::optional<Cell> cell_at(const Cell& cell, std::span<const std::string> steps) {
  if (steps.empty()) return cell;
  const auto members = members_in(cell);
  if (!members) return std::nullopt;
  if (!is_a_list(cell)) {
    const auto found = std::ranges::find(*members, steps.front(), &Member::name);
    return found == members->end() ? std::nullopt : cell_at(found->value, steps.subspan(1));
  }
  if (steps.front() == "*") {
    std::vector<std::string> values;
    for (const Member& member : *members)
      if (const auto inner = cell_at(member.value, steps.subspan(1)))
        values.push_back(inner->is_json ? inner->text : to_text(inner->text));
    return Cell{fmt("[{}]", join(values, ",")), true};
  }
  const auto size = static_cast<double>(members->size());
  const double number = parse_number(steps.front()).value_or(size),
               position = number < 0 ? size + number : number;
  if (position < 0 || position >= size) return std::nullopt;
  return cell_at((*members)[static_cast<std::size_t>(position)].value, steps.subspan(1));
}

void add_paths_in(const Cell& cell, const std::string& path, std::size_t depth,
                  std::vector<std::string>& paths) {
  const auto members = depth < kDeepestOffered ? members_in(cell) : std::nullopt;
  for (std::size_t at = 0; members && at < members->size() && paths.size() < kMostPathsOffered; ++at) {
    if (is_a_list(cell) && at > 2) return;
    const Member& member = (*members)[at];
    const std::string inner = is_a_list(cell) ? fmt("{}[{}]", path, at) : path_to_member(path, member.name);
    if (!member.value.text.starts_with('{') && !std::ranges::contains(paths, inner)) paths.push_back(inner);
    add_paths_in(member.value, inner, depth + 1, paths);
  }
}

}  // namespace

std::optional<std::vector<Member>> members_in(const Cell& cell) {
  const std::string_view text = trim_pasted(cell.text);
  if (!text.starts_with('{') && !text.starts_with('[')) return std::nullopt;
  auto members = json_members(text, "");
  return members ? std::optional(std::move(*members)) : std::nullopt;
}

const Member* member_called(const std::vector<Member>& members, ColumnNames names) {
  for (const std::string_view name : names)
    for (const Member& member : members)
      if (column_key(member.name) == column_key(name) && !member.value.text.empty()) return &member;
  return nullptr;
}

void add_path_columns(Table& table, const Mapping& mapping) {
  for (const auto& [role, name] : mapping.columns) {
    const auto path = parse_json_path(name);
    if (!path || path->size() < 2 || find_column(table, {name}) || table.columns.size() == kMaxColumns)
      continue;
    const auto column = find_column(table, {path->front()});
    if (!column) continue;
    std::vector<std::optional<Cell>> cells;
    cells.reserve(table.rows.size());
    for (const Row& row : table.rows)
      cells.push_back(cell_at(row.cells[*column], std::span(*path).subspan(1)));
    if (std::ranges::none_of(cells, [](const auto& cell) { return cell.has_value(); })) continue;
    for (std::size_t at = 0; at < cells.size(); ++at)
      table.rows[at].cells.push_back(std::move(cells[at]).value_or(Cell()));
    table.columns.push_back(name);
    ++table.path_columns;
  }
}

std::vector<std::string> nested_paths(const Table& table) {
  std::vector<std::string> paths;
  for (const Row& row : std::span(table.rows).first(std::min(kRowsLookedAt, table.rows.size())))
    for (std::size_t column = 0; column < table.columns.size() - table.path_columns; ++column)
      add_paths_in(row.cells[column], path_to_member("", table.columns[column]), 0, paths);
  return paths;
}

}  // namespace demur::data
