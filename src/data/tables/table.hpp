// Any file of rows, before its columns mean anything.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace demur::data {

struct Cell {
  std::string text;        // as the user wrote it; empty for a missing or null value
  bool is_json = false;    // `text` is a JSON array or object from a JSON file
  bool is_quoted = false;  // in CSV
};

struct Row {
  std::size_t line = 0;     // where it starts in the file, for errors
  std::vector<Cell> cells;  // one for each column
};

struct Table {
  std::string file;
  std::vector<std::string> columns;
  std::vector<Row> rows;
  bool from_json = false;  // if not, a cell has no way to say that it is a list
  bool has_lines = true;   // a workbook or a Parquet file has rows instead, and `Row::line` counts those
  std::string sheet;       // of a workbook, the one that was read
  std::vector<std::string> sheets;  // and all that it has
  // What was passed over or had to be judged, such as a title or another sheet. Each is a sentence
  // that names its place. Whoever reads a table for the user shows them.
  std::vector<std::string> notes;

  // Why a row could not be read, by its position in `rows`. Its cells mean nothing.
  std::map<std::size_t, Error> faults;
  std::size_t path_columns = 0;  // how many of the last columns are paths into the others: see nested.hpp
};

// Far above real use. Beyond them a file is refused before it can exhaust the memory.
inline constexpr std::size_t kMaxFileBytes = 500'000'000;  // also when unpacked
inline constexpr std::size_t kMaxRows = 5'000'000;
inline constexpr std::size_t kMaxCells = 30'000'000;

// Reads CSV, TSV, JSON Lines or a JSON array of objects.
Result<Table> read_table(std::string_view bytes, const std::string& file);

// The same for a reader that can leave rows aside: a row that cannot be read goes in `faults`.
Result<Table> read_table_with_faults(std::string_view bytes, const std::string& file);

// Fails with the first of its faults.
Result<Table> without_faults(Table table);

// The column with the first of these names that any has, ignoring case, spaces, "_" and "-".
std::optional<std::size_t> find_column(const Table& table, std::initializer_list<std::string_view> names);

// The same, or an error that names the first of `names` and lists the columns there are.
Result<std::size_t> require_column(const Table& table, std::initializer_list<std::string_view> names);

// Yes or no in any usual spelling (true, TRUE, y, 1, ...), or nothing if `text` is neither.
std::optional<bool> parse_yes_no(std::string_view text);

// "questions.csv, line 7", or "questions.xlsx, sheet "Hard", row 7"
std::string place_of(const Table& table, const Row& row);

}  // namespace demur::data
