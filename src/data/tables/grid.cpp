#include "data/tables/grid.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/encoding.hpp"

namespace demur::data {
namespace {

constexpr const char* kSplitIt = "Split it, or keep a sample of its rows.";

// The row with the most column names that we know. One such name could be a value in the data, so it
// counts only if the rows above are emptier, as titles are.
std::optional<HeaderGuess> header_by_names(std::span<const HeaderGuess> rows) {
  std::optional<HeaderGuess> best;
  std::size_t fullest_above = 0;
  for (const HeaderGuess& row : rows) {
    const bool believable = row.known > 1 || row.filled > fullest_above || fullest_above == 1;
    if (believable && row.known > (best ? best->known : 0)) best = row;
    fullest_above = std::max(fullest_above, row.filled);
  }
  return best;
}

// The first well-filled row that is as wide as most are.
std::optional<HeaderGuess> header_by_shape(std::span<const HeaderGuess> rows) {
  if (rows.empty()) return std::nullopt;
  std::map<std::size_t, std::size_t> cells_by_width;
  for (const HeaderGuess& row : rows) cells_by_width[row.width] += row.width;
  const std::size_t usual =
      std::ranges::max_element(cells_by_width, {}, [](const auto& entry) { return entry.second; })->first;
  const auto header =
      std::ranges::find_if(rows, [&](const HeaderGuess& row) { return row.filled * 2 > usual; });
  return header == rows.end() ? rows.front() : *header;
}

}  // namespace

bool is_filled(const Cell& cell) { return !trim_pasted(cell.text).empty(); }

std::optional<HeaderGuess> guess_header(std::span<const Row> opening) {
  std::vector<HeaderGuess> rows;
  rows.reserve(opening.size());
  for (const Row& row : opening) {
    const std::size_t filled = std::ranges::count_if(row.cells, is_filled);
    const std::size_t known = std::ranges::count_if(row.cells, is_known_column, &Cell::text);
    rows.push_back({rows.size(), row.cells.size(), filled, known});
  }
  return header_by_names(rows).or_else([&] { return header_by_shape(rows); });
}

std::string name_rows(const Table& table, std::span<const std::size_t> lines) {
  constexpr std::size_t kNamed = 5;
  std::string text = fmt("{}{} ", table.has_lines ? "line" : "row", lines.size() > 1 ? "s" : "");
  for (std::size_t at = 0; at < std::min(lines.size(), kNamed); ++at)
    text += fmt("{}{}", at == 0 ? "" : at + 1 == lines.size() ? " and " : ", ", lines[at]);
  if (lines.size() > kNamed) text += fmt(" and {} more", with_commas(lines.size() - kNamed));
  return text;
}

void note_title(Table& table, std::span<const std::size_t> lines, const Row& header) {
  if (lines.empty()) return;
  table.notes.push_back(fmt("The header is {}, so {} above it {} read as a title, not as data.",
                            name_rows(table, std::span(&header.line, 1)), name_rows(table, lines),
                            lines.size() > 1 ? "were" : "was"));
}

void drop_repeated_headers(Table& table, const Row& header) {
  if (std::ranges::count_if(header.cells, is_filled) < 2) return;
  std::vector<std::size_t> lines;
  std::erase_if(table.rows, [&](const Row& row) {
    const bool repeats = std::ranges::equal(row.cells, header.cells, {}, &Cell::text, &Cell::text);
    if (repeats) lines.push_back(row.line);
    return repeats;
  });
  if (!lines.empty())
    table.notes.push_back(
        fmt("The header comes again on {}, and was skipped there.", name_rows(table, lines)));
}

void name_columns(Table& table, const Row& header) {
  std::vector<std::size_t> kept;
  std::set<std::string> keys;
  for (std::size_t at = 0; at < header.cells.size(); ++at) {
    std::string name(trim_pasted(header.cells[at].text));
    if (name.empty()) {
      const auto has_data = [&](const Row& row) { return at < row.cells.size() && is_filled(row.cells[at]); };
      if (std::ranges::none_of(table.rows, has_data)) continue;
      name = fmt("column {}", at + 1);
    }
    if (!keys.insert(column_key(name)).second)
      throw Error{place_of(table, header), fmt("two columns are named \"{}\"", shorten(name, 60)),
                  "Rename one."};
    kept.push_back(at);
    table.columns.push_back(std::move(name));
  }
  for (Row& row : table.rows) {
    row.cells.resize(header.cells.size());
    for (std::size_t at = 0; at < kept.size(); ++at) std::swap(row.cells[at], row.cells[kept[at]]);
    row.cells.resize(kept.size());
  }
}

void note_fault(Table& table, std::size_t position, const Error& fault) {
  constexpr std::size_t kMostFaults = 10'000;
  table.faults.try_emplace(position, fault);
  if (table.faults.size() > kMostFaults) throw Error(table.faults.begin()->second);
}

void check_some_row_is_whole(const Table& table) {
  if (!table.rows.empty() && table.faults.size() == table.rows.size())
    throw Error(table.faults.begin()->second);
}

void check_size(const std::string& file, std::uint64_t rows, std::uint64_t cells) {
  if (rows > kMaxRows) throw Error{file, fmt("it has more than {} rows", with_commas(kMaxRows)), kSplitIt};
  if (cells > kMaxCells)
    throw Error{file, fmt("it has more than {} cells", with_commas(kMaxCells)),
                "Remove the columns that you do not need, or split it."};
}

Error too_many_bytes(const std::string& file) {
  return {file, fmt("it is larger than {} MB", kMaxFileBytes / 1'000'000), kSplitIt};
}

}  // namespace demur::data
