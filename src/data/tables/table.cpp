#include "data/tables/table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/csv.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/grid.hpp"
#include "data/tables/json_rows.hpp"

namespace demur::data {
namespace {

// A table copied from a chat comes in a Markdown code block. Its lines keep their numbers.
std::string_view without_fence(std::string_view text) {
  constexpr std::string_view kFence = "```";
  const std::size_t first_end = text.find('\n');
  if (!text.starts_with(kFence) || first_end == std::string_view::npos) return text;
  const std::string_view rest = text.substr(first_end);
  return trim(rest).ends_with(kFence) ? rest.substr(0, rest.rfind(kFence)) : text;
}

// The content decides, since names are often wrong. The name only picks whose errors to give.
bool is_json_file(std::string_view text, const std::string& file) {
  const std::string name = ascii_lower(file);
  const bool named_json = name.ends_with(".json") || name.ends_with(".jsonl") || name.ends_with(".ndjson");
  return starts_with_objects(text) || (named_json && (text.contains('{') || trim(text).starts_with('[')));
}

}  // namespace

Result<Table> read_table(std::string_view bytes, const std::string& file) {
  return read_table_with_faults(bytes, file).and_then(without_faults);
}

Result<Table> without_faults(Table table) {
  if (!table.faults.empty()) return std::unexpected(table.faults.begin()->second);
  return table;
}

Result<Table> read_table_with_faults(std::string_view bytes, const std::string& file) {
  if (bytes.size() > kMaxFileBytes) return std::unexpected(too_many_bytes(file));
  const auto decoded = decode_text(bytes, file);
  if (!decoded) return std::unexpected(decoded.error());
  const std::string_view text = without_fence(*decoded);
  if (text.find_first_not_of(" \t\n,;|") == std::string::npos)
    return fail(file, "the file is empty", "Check that it was saved, and is the right one.");
  if (is_json_file(text, file)) return read_json_rows(text, file);
  return read_csv(text, file);
}

std::optional<std::size_t> find_column(const Table& table, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(table.columns, column_key(name), column_key);
    if (found != table.columns.end()) return found - table.columns.begin();
  }
  return std::nullopt;
}

Result<std::size_t> require_column(const Table& table, std::initializer_list<std::string_view> names) {
  if (const auto column = find_column(table, names)) return *column;
  const std::string_view wanted = *names.begin();
  const std::string present = table.columns.empty() ? "none" : shorten(join(table.columns, ", "), 200);
  return fail(table.file, fmt("there is no \"{}\" column (found: {})", wanted, present),
              table.from_json ? fmt("Give each object a \"{}\" field.", wanted)
                              : fmt("Name a column \"{}\" in a header row above the data.", wanted));
}

std::optional<bool> parse_yes_no(std::string_view text) {
  const std::string word = ascii_lower(trim_pasted(text));
  for (const std::string_view yes : {"true", "yes", "t", "y", "1", "1.0"}) {
    if (word == yes) return true;
  }
  for (const std::string_view no : {"false", "no", "f", "n", "0", "0.0"}) {
    if (word == no) return false;
  }
  return std::nullopt;
}

std::string place_of(const Table& table, const Row& row) {
  if (table.has_lines) return place_of_line(table.file, row.line);
  if (table.sheets.size() < 2) return fmt("{}, row {}", table.file, row.line);
  return fmt("{}, sheet \"{}\", row {}", table.file, table.sheet, row.line);
}

}  // namespace demur::data
