#include "data/tables/sheets.hpp"

#include <algorithm>
#include <tuple>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/grid.hpp"
#include "data/tables/json_cells.hpp"

namespace demur::data {
namespace {

struct Sheet {
  std::string name;
  const Json* facts = nullptr;
  std::string_view rows;
};

std::size_t whole(double number) { return static_cast<std::size_t>(std::clamp(number, 0.0, 2e9)); }
std::size_t whole_at(const Json& list, std::size_t index) { return whole(number_of(element(list, index))); }

// "AB", for the column at 27.
std::string letters_of(std::size_t column) {
  const std::string last(1, static_cast<char>('A' + column % 26));
  return column < 26 ? last : letters_of(column / 26 - 1) + last;
}

// A cell that has no value to give comes as a list, and so is `is_json` until `settle_faults`.
std::vector<Row> rows_of(const Sheet& sheet, const std::string& file, std::size_t most) {
  std::vector<Row> rows;
  for (std::string_view rest = sheet.rows; !rest.empty() && rows.size() < most;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    std::vector<Member> members = or_throw(json_members(line, file));
    if (members.empty()) continue;
    Row row{.line = whole(parse_number(members.front().value.text).value_or(0))};
    row.cells.reserve(members.size() - 1);
    for (Member& member : std::span(members).subspan(1)) row.cells.push_back(std::move(member.value));
    if (std::ranges::any_of(row.cells, is_filled)) rows.push_back(std::move(row));
  }
  return rows;
}

// A table may start anywhere on a sheet, so only filled cells count towards a row's width.
std::optional<HeaderGuess> header_of(std::span<const Row> rows) {
  std::vector<Row> opening(rows.begin(), rows.begin() + std::min(rows.size(), kOpeningRows));
  for (Row& row : opening) std::erase_if(row.cells, [](const Cell& cell) { return !is_filled(cell); });
  return guess_header(opening);
}

const Sheet& choose_sheet(const std::vector<Sheet>& sheets, const Table& table, const std::string& wanted) {
  if (sheets.empty())
    throw Error{table.file, "the workbook has no sheets", "Check that it is the right one."};
  if (!wanted.empty()) {
    auto found = std::ranges::find(sheets, wanted, &Sheet::name);
    if (found == sheets.end())
      found = std::ranges::find(sheets, ascii_lower(wanted), [](auto& one) { return ascii_lower(one.name); });
    if (found != sheets.end()) return *found;
    throw Error{table.file, fmt("there is no sheet \"{}\"", shorten(wanted, 60)),
                suggest_name(wanted, table.sheets)};
  }
  const Sheet* best = nullptr;
  std::tuple<bool, bool, std::size_t> best_promise;
  for (const Sheet& sheet : sheets) {
    const auto header = header_of(rows_of(sheet, table.file, kOpeningRows));
    const std::tuple promise(header.has_value(), !is_true(member(*sheet.facts, "hidden")),
                             header ? std::min<std::size_t>(header->known, 2) : std::size_t{0});
    if (best && promise <= best_promise) continue;
    best = &sheet;
    best_promise = promise;
  }
  return *best;
}

void note_other_sheets(Table& table, const std::vector<Sheet>& sheets) {
  std::vector<std::string> others;
  for (const Sheet& sheet : sheets) {
    if (sheet.name != table.sheet && !sheet.rows.empty()) others.push_back(fmt("\"{}\"", sheet.name));
  }
  if (!others.empty())
    table.notes.push_back(
        fmt("Only the sheet \"{}\" was read, not {}.", table.sheet, shorten(join(others, ", "), 200)));
}

// A cell that is merged down shows its value beside each of those rows. One merged across is one cell.
// Gives the rows that took a value from above.
std::vector<std::size_t> fill_merged(Table& table, const Json& merges) {
  std::vector<std::size_t> lines;
  std::uint64_t cells = 0;
  std::uint64_t bytes = 0;
  for (const Json& merge : merges) {
    const std::size_t top = whole_at(merge, 0);
    const std::size_t left = whole_at(merge, 1);
    auto row = std::partition_point(table.rows.begin(), table.rows.end(),
                                    [&](const Row& one) { return one.line < top; });
    const bool has_value = row != table.rows.end() && row->line == top && left < row->cells.size();
    const Cell value = has_value ? row->cells[left] : Cell{};
    for (; row != table.rows.end() && row->line <= whole_at(merge, 2); ++row) {
      check_size(table.file, 0, cells += row->cells.size());
      bytes += value.text.size();
      if (bytes > kMaxFileBytes) throw too_many_bytes(table.file);
      for (std::size_t at = left; at < row->cells.size() && at <= whole_at(merge, 3); ++at)
        row->cells[at] = at == left ? value : Cell{};
      if (row->line != top && is_filled(value)) lines.push_back(row->line);
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  return lines;
}

// An error value, such as #N/A, or a formula that was never worked out, must not pass for an answer.
void settle_faults(Table& table, const Row& header) {
  std::vector<std::size_t> lines;
  for (Row& row : table.rows) {
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
      if (!row.cells[at].is_json) continue;
      const std::vector<Member> shown = or_throw(json_members(row.cells[at].text, table.file));
      row.cells[at] = {shown.empty() ? "" : shown.front().value.text};
      if (is_known_column(header.cells[at].text)) {
        const std::string cell = fmt("{}{}", letters_of(at), row.line);
        note_fault(table, &row - table.rows.data(),
                   shown.empty()
                       ? Error{place_of(table, row), fmt("the formula in {} has no saved value", cell),
                               "Open the workbook in a spreadsheet, and save it again."}
                       : Error{place_of(table, row),
                               fmt("{} shows the error {}", cell, shorten(row.cells[at].text, 20)),
                               "Correct its formula, or type the value as text."});
        continue;
      }
      if (lines.empty() || lines.back() != row.line) lines.push_back(row.line);
    }
  }
  if (!lines.empty())
    table.notes.push_back(
        fmt("There is an error value, or a formula with no saved value, on {}.", name_rows(table, lines)));
}

// `lines` is in order. Only those that are rows of the table are noted.
void note_rows(Table& table, std::span<const std::size_t> lines, std::string_view before,
               std::string_view after) {
  std::vector<std::size_t> read;
  for (const Row& row : table.rows) {
    if (std::ranges::binary_search(lines, row.line)) read.push_back(row.line);
  }
  if (!read.empty()) table.notes.push_back(fmt("{}{}{}", before, name_rows(table, read), after));
}

std::vector<std::size_t> numbers_in(const Json& facts, std::string_view name) {
  std::vector<std::size_t> numbers;
  for (const Json& number : member(facts, name)) numbers.push_back(whole(number_of(number)));
  std::ranges::sort(numbers);
  return numbers;
}

void note_hidden_columns(Table& table, const Row& header, const Json& facts) {
  std::vector<std::string> names;
  for (const std::size_t at : numbers_in(facts, "hidden_columns")) {
    if (at < header.cells.size() && is_filled(header.cells[at]))
      names.push_back(fmt("{} (\"{}\")", letters_of(at), shorten(header.cells[at].text, 60)));
  }
  if (!names.empty())
    table.notes.push_back(fmt("Hidden columns were read too: {}.", shorten(join(names, ", "), 200)));
}

void read_sheet(Table& table, const Sheet& sheet) {
  const Json& facts = *sheet.facts;
  const std::string place = fmt("{}, sheet \"{}\"", table.file, table.sheet);
  table.rows = rows_of(sheet, table.file, kMaxRows + 1);
  std::size_t width = 0;
  for (const Row& row : table.rows) width = std::max(width, row.cells.size());
  if (width > kMaxColumns)
    throw Error{place, fmt("there are more than {} columns", kMaxColumns), "Remove some."};
  check_size(table.file, table.rows.size(), std::uint64_t{table.rows.size()} * width);
  for (Row& row : table.rows) row.cells.resize(width);
  const std::vector<std::size_t> merged = fill_merged(table, member(facts, "merges"));
  std::erase_if(table.rows, [](const Row& row) { return std::ranges::none_of(row.cells, is_filled); });

  const auto guess = header_of(table.rows);
  if (!guess) throw Error{place, "the sheet is empty", "Check that it was saved, and is the right one."};
  const Row header = table.rows[guess->at];
  std::vector<std::size_t> title(guess->at);
  for (std::size_t at = 0; at < title.size(); ++at) title[at] = table.rows[at].line;
  table.rows.erase(table.rows.begin(), table.rows.begin() + guess->at + 1);
  note_title(table, title, header);
  drop_repeated_headers(table, header);
  settle_faults(table, header);
  note_rows(table, merged, "A merged cell's value was repeated on ", ".");
  note_rows(table, numbers_in(facts, "hidden_rows"), "Hidden and filtered rows were read too: ", ".");
  note_hidden_columns(table, header, facts);
  note_rows(table, numbers_in(facts, "local_dates"), "The date format on ",
            " follows each computer's region, so it was read as year-month-day.");
  name_columns(table, header);
}

}  // namespace

Result<Table> read_sheets(std::string_view unpacked, const std::string& file, const std::string& wanted) {
  return caught([&] {
    const std::string_view first_line = unpacked.substr(0, unpacked.find('\n'));
    unpacked.remove_prefix(std::min(first_line.size() + 1, unpacked.size()));
    const Json listed = or_throw(parse_json(first_line, file));
    Table table{.file = file, .has_lines = false};
    std::vector<Sheet> sheets;
    for (const Json& facts : listed) {
      const std::string_view rows = unpacked.substr(0, whole(number_of(member(facts, "size"))));
      unpacked.remove_prefix(rows.size());
      sheets.push_back({text_of(member(facts, "name")), &facts, rows});
      table.sheets.push_back(sheets.back().name);
    }
    const Sheet& sheet = choose_sheet(sheets, table, wanted);
    table.sheet = sheet.name;
    if (wanted.empty()) note_other_sheets(table, sheets);
    read_sheet(table, sheet);
    return table;
  });
}

}  // namespace demur::data
