#include "data/tables/json_rows.hpp"

#include <algorithm>
#include <bitset>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/grid.hpp"
#include "data/tables/json_cells.hpp"

namespace demur::data {
namespace {

bool is_object(const Cell& cell) { return cell.is_json && cell.text.starts_with('{'); }
bool is_list(const Cell& cell) { return cell.is_json && cell.text.starts_with('['); }

std::vector<Member> members_of(const Member& container, const std::string& file) {
  return or_throw(json_members(container.value.text, file, container.line));
}

// The one list of objects in {"name": "mine", "data": [...]}, unless the object is a row itself.
const Member* wrapped_rows(const std::vector<Member>& members) {
  const Member* rows = nullptr;
  for (const Member& member : members) {
    if (is_list(member.value) && starts_with_objects(member.value.text) && member.value.text.contains('{')) {
      if (rows) return nullptr;
      rows = &member;
    } else if (is_known_column(member.name) && column_key(member.name) != "id") {
      return nullptr;
    }
  }
  return rows;
}

// pandas writes {"question": {"0": "...", "1": "..."}, ...}, and other tools a list for each column.
bool holds_columns(const std::vector<Member>& members) {
  return std::ranges::any_of(members, is_known_column, &Member::name) &&
         (std::ranges::all_of(members, is_object, &Member::value) ||
          std::ranges::all_of(members, is_list, &Member::value));
}

// {"q1": {"question": ...}, "q2": {...}}
bool holds_rows_by_id(const std::vector<Member>& members, const std::string& file) {
  return !members.empty() && std::ranges::all_of(members, is_object, &Member::value) &&
         std::ranges::any_of(members_of(members.front(), file), is_known_column, &Member::name);
}

struct TableBuilder {
  Table table;
  std::map<std::string, std::size_t> column_of_key;

  // `usual` is where it would be if every row had the same fields in the same order.
  std::size_t column_of(const std::string& name, std::size_t usual, const Row& row) {
    if (usual < table.columns.size() && table.columns[usual] == name) return usual;
    const auto [entry, is_new] = column_of_key.try_emplace(column_key(name), table.columns.size());
    if (entry->second >= kMaxColumns)
      throw Error{place_of(table, row), fmt("the rows have more than {} different fields", kMaxColumns),
                  "Make each row an object of its own, with the same fields."};
    if (is_new) table.columns.push_back(name);
    return entry->second;
  }

  void add_fault(const Error& fault, std::size_t line) {
    note_fault(table, table.rows.size(), fault);
    table.rows.push_back({.line = line});
  }

  void add_row(std::vector<Member> fields, std::size_t line) {
    Row row{.line = line};
    row.cells.reserve(table.columns.size());
    std::bitset<kMaxColumns> seen;
    for (Member& member : fields) {
      const std::size_t column = column_of(member.name, &member - fields.data(), row);
      if (seen[column])
        return add_fault(
            {place_of(table, row), fmt("\"{}\" is given twice", shorten(member.name, 60)), "Remove one."},
            line);
      seen[column] = true;
      row.cells.resize(table.columns.size());
      row.cells[column] = std::move(member.value);
    }
    table.rows.push_back(std::move(row));
    check_size(table.file, table.rows.size(), std::uint64_t{table.rows.size()} * table.columns.size());
  }

  void add_object(const Member& object) {
    if (!is_object(object.value))
      return add_fault({place_of(table, {.line = object.line}), "this is not a JSON object",
                        R"(Write each row as an object, such as {"question": "...", "answer": "..."}.)"},
                       object.line);
    add_row(members_of(object, table.file), object.line);
  }

  void add_columns(const std::vector<Member>& columns) {
    std::vector<std::vector<Member>> values;
    for (const Member& column : columns) {
      values.push_back(members_of(column, table.file));
      check_size(table.file, 0, std::uint64_t{values.size()} * values.back().size());
      if (!std::ranges::equal(values.back(), values.front(), {}, &Member::name, &Member::name))
        throw Error{place_of(table, {.line = column.line}),
                    fmt("the columns \"{}\" and \"{}\" do not have the same rows",
                        shorten(columns.front().name, 60), shorten(column.name, 60)),
                    "Give every column a value for each row, in one order, or write a list of objects."};
    }
    table.has_lines = false;
    for (std::size_t at = 0; at < values.front().size(); ++at) {
      std::vector<Member> fields;
      fields.reserve(columns.size());
      for (std::size_t column = 0; column < columns.size(); ++column)
        fields.push_back({columns[column].name, std::move(values[column][at].value)});
      add_row(std::move(fields), at + 1);
    }
  }

  void add_rows_by_id(const std::vector<Member>& rows) {
    for (const Member& row : rows) {
      std::vector<Member> fields = members_of(row, table.file);
      if (!std::ranges::contains(fields, "id", [](const Member& field) { return column_key(field.name); }))
        fields.push_back({"id", {row.name}});
      add_row(std::move(fields), row.line);
    }
  }

  void add_only_object(const Member& object) {
    std::vector<Member> members = members_of(object, table.file);
    if (const Member* rows = wrapped_rows(members)) {
      for_each_json_row(
          rows->value.text, table.file, rows->line, [&](const Member& row, bool) { add_object(row); },
          [&](const Error& fault, std::size_t line) { add_fault(fault, line); });
    } else if (holds_columns(members)) {
      add_columns(members);
    } else if (holds_rows_by_id(members, table.file)) {
      add_rows_by_id(members);
    } else {
      add_row(std::move(members), object.line);
    }
  }
};

}  // namespace

bool starts_with_objects(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[')) text = trim(text.substr(1));
  return text.starts_with('{') || text == "]";
}

Result<Table> read_json_rows(std::string_view text, const std::string& file, bool has_lines) {
  return caught([&] {
    TableBuilder builder{.table = {.file = file, .from_json = true, .has_lines = has_lines}};
    for_each_json_row(
        text, file, 1,
        [&](const Member& value, bool is_alone) {
          if (is_alone && has_lines && is_object(value.value))
            builder.add_only_object(value);
          else
            builder.add_object(value);
        },
        [&](const Error& fault, std::size_t line) { builder.add_fault(fault, line); });
    check_some_row_is_whole(builder.table);
    for (Row& row : builder.table.rows) row.cells.resize(builder.table.columns.size());
    return std::move(builder.table);
  });
}

}  // namespace demur::data
