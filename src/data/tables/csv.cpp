// RFC 4180, and the ways in which spreadsheets and typists depart from it.
#include "data/tables/csv.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/grid.hpp"

namespace demur::data {
namespace {

constexpr std::string_view kSeparators = ",\t;|";
constexpr char kOneColumn = '\0';           // decoded text never has it, so nothing is split
constexpr std::size_t kWidestRow = 16'384;  // a spreadsheet may pad a row with empty cells this far

struct Cursor {
  std::string_view rest;
  char separator = ',';
  std::size_t line = 1;
};

// Takes the text up to the next separator or line end.
std::string_view take_bare(Cursor& cursor) {
  const auto end =
      std::ranges::find_if(cursor.rest, [&](char c) { return c == cursor.separator || c == '\n'; });
  const std::string_view text(cursor.rest.begin(), end);
  cursor.rest.remove_prefix(text.size());
  return trim_pasted(text);
}

std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"', 1);
  while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

Result<std::string> take_cell(Cursor& cursor, const std::string& file) {
  while (cursor.rest.starts_with(' ')) cursor.rest.remove_prefix(1);
  if (!cursor.rest.starts_with('"')) return std::string(take_bare(cursor));

  const std::size_t close = closing_quote(cursor.rest);
  if (close == std::string_view::npos)
    return fail(place_of_line(file, cursor.line), "a quoted cell never ends", "Add the closing quote.");
  const std::string_view quoted = cursor.rest.substr(1, close - 1);
  Cursor after = {cursor.rest.substr(close + 1), cursor.separator,
                  cursor.line + std::ranges::count(quoted, '\n')};
  if (take_bare(after).empty()) {
    cursor = after;
    return replace_all(quoted, "\"\"", "\"");
  }
  // A typed cell may just begin with a quotation: "Hamlet" is by whom?
  if (!quoted.contains('\n') && !quoted.contains(cursor.separator)) {
    if (const std::string_view typed = take_bare(cursor); !typed.ends_with('"')) return std::string(typed);
  }
  return fail(place_of_line(file, cursor.line), "a quoted cell goes on after its closing quote",
              "Close the quote at the end of the cell, and write each quote inside it twice (\"\").");
}

// ="007" is how a file stops a spreadsheet from turning text into a number.
std::string without_text_formula(std::string text) {
  const bool wrapped = text.starts_with("=\"") && text.find('"', 2) == text.size() - 1;
  return wrapped ? text.substr(2, text.size() - 3) : std::move(text);
}

Error too_wide(const std::string& file, const Row& row) {
  return {place_of_line(file, row.line), fmt("there are more than {} columns", kMaxColumns), "Remove some."};
}

Result<Row> take_row(Cursor& cursor, const std::string& file) {
  Row row;
  row.line = cursor.line;
  for (bool more = true; more;) {
    if (row.cells.size() == kWidestRow) return std::unexpected(too_wide(file, row));
    const bool is_quoted = cursor.rest.starts_with('"');
    auto cell = take_cell(cursor, file);
    if (!cell) return std::unexpected(cell.error());
    row.cells.push_back({.text = without_text_formula(std::move(*cell)), .is_quoted = is_quoted});
    more = cursor.rest.starts_with(cursor.separator);
    if (!cursor.rest.empty()) cursor.rest.remove_prefix(1);
  }
  ++cursor.line;
  return row;
}

Cursor next_line_after(const Cursor& start) {
  const std::size_t end = std::min(start.rest.find('\n'), start.rest.size() - 1);
  return {start.rest.substr(end + 1), start.separator, start.line + 1};
}

struct Opening {
  std::vector<Row> rows;  // the first that are not empty
  std::vector<Cursor> starts;
  std::vector<std::size_t> lines;  // of those, and of the lines that could not be read
};

Opening opening_rows(std::string_view text, char separator) {
  Opening opening;
  Cursor cursor = {text, separator};
  while (!cursor.rest.empty() && opening.lines.size() < kOpeningRows) {
    const Cursor start = cursor;
    auto row = take_row(cursor, "");
    if (!row) {
      // A title may have a stray quote. If this line is data, reading it in earnest reports it.
      cursor = next_line_after(start);
      opening.lines.push_back(start.line);
    } else if (std::ranges::any_of(row->cells, is_filled)) {
      opening.rows.push_back(std::move(*row));
      opening.starts.push_back(start);
      opening.lines.push_back(start.line);
    }
  }
  return opening;
}

struct Start {
  Cursor header;
  std::vector<std::size_t> title;  // the lines above it that have text
};

Start find_header(std::string_view text) {
  Start start = {.header = {text}};
  std::optional<HeaderGuess> best;
  for (const char separator : kSeparators) {
    const Opening opening = opening_rows(text, separator);
    const auto guess = guess_header(opening.rows);
    if (!guess || (best && std::pair(guess->known, guess->width) <= std::pair(best->known, best->width)))
      continue;
    best = guess;
    start = {opening.starts[guess->at], opening.lines};
  }
  // "sep=;" tells a spreadsheet the separator.
  const bool has_hint = text.starts_with("sep=") && text.find('\n') == 5;
  std::erase_if(start.title,
                [&](std::size_t line) { return line >= start.header.line || (line == 1 && has_hint); });
  if (best && best->width == 1) start.header.separator = kOneColumn;
  return start;
}

// An empty row, or the rule under a Markdown table's header.
bool holds_no_data(const Row& row, const Table& table, char separator) {
  const auto is_rule = [](const Cell& cell) {
    return cell.text.empty() ||
           (cell.text.contains("--") && cell.text.find_first_not_of("-:") == std::string::npos);
  };
  return std::ranges::none_of(row.cells, is_filled) ||
         (separator == '|' && table.rows.empty() && std::ranges::all_of(row.cells, is_rule));
}

// An unquoted separator shifts the cells after it, and the last may well be empty. So a row may be
// longer than the header only if every row is, by the same empty cells.
void check_widths(Table& table, const Row& header) {
  std::size_t named = header.cells.size();
  while (!is_filled(header.cells[named - 1])) --named;
  const bool all_padded = std::ranges::all_of(table.rows, [&](const Row& row) {
    if (row.cells.empty()) return true;
    const auto extra = row.cells.begin() + std::min(header.cells.size(), row.cells.size());
    return row.cells.size() == table.rows.front().cells.size() &&
           std::none_of(extra, row.cells.end(), is_filled);
  });
  for (const Row& row : table.rows) {
    const bool too_short = row.cells.size() < named;
    if (!too_short && (row.cells.size() <= header.cells.size() || all_padded)) continue;
    note_fault(
        table, &row - table.rows.data(),
        {place_of(table, row),
         fmt("this row has {}, but the header on line {} has {}", counted(row.cells.size(), "cell"),
             header.line, too_short ? named : header.cells.size()),
         too_short ? "Add the missing cells, even if empty, and put quotes around a cell with a line break."
                   : "Put quotes around a cell that has the separator in it."});
  }
}

Table parse_csv(std::string_view text, const std::string& file) {
  auto [cursor, title] = find_header(text);
  const Row header = or_throw(take_row(cursor, file));
  if (std::ranges::none_of(header.cells, is_filled))
    throw Error{file, "there is no header row", "Start with a row of column names, such as question,answer."};
  if (header.cells.size() > kMaxColumns) throw too_wide(file, header);

  Table table{.file = file};
  std::uint64_t cells = 0;
  while (!cursor.rest.empty()) {
    const Cursor start = cursor;
    auto taken = take_row(cursor, file);
    if (taken && holds_no_data(*taken, table, cursor.separator)) continue;
    if (!taken) {
      note_fault(table, start.line, taken.error());  // by line, until the rows have their places
      cursor = next_line_after(start);
    }
    Row row = taken ? std::move(*taken) : Row{.line = start.line};
    cells += std::max(row.cells.size(), header.cells.size());
    table.rows.push_back(std::move(row));
    check_size(file, table.rows.size(), cells);
  }
  note_title(table, title, header);
  drop_repeated_headers(table, header);
  for (const auto& [line, fault] : std::exchange(table.faults, {}))
    note_fault(table, std::ranges::lower_bound(table.rows, line, {}, &Row::line) - table.rows.begin(), fault);
  check_widths(table, header);
  check_some_row_is_whole(table);
  name_columns(table, header);
  return table;
}

}  // namespace

Result<Table> read_csv(std::string_view text, const std::string& file) {
  return caught([&] { return parse_csv(text, file); });
}

}  // namespace demur::data
