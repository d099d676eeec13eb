// Rows of cells, from CSV or a sheet, to a table: which row is the header, and which rows hold data.
// Bad input throws an Error.
#pragma once

#include <span>

#include "data/tables/table.hpp"

namespace demur::data {

inline constexpr std::size_t kOpeningRows = 50;  // how far down the header may be

bool is_filled(const Cell& cell);

struct HeaderGuess {
  std::size_t at = 0;  // among the opening rows
  std::size_t width = 0;
  std::size_t filled = 0;
  std::size_t known = 0;  // column names that we know
};

// `opening` has the first rows that are not empty.
std::optional<HeaderGuess> guess_header(std::span<const Row> opening);

// "line 7", or "rows 2, 3 and 9"; a long list ends in "and 12 more".
std::string name_rows(const Table& table, std::span<const std::size_t> lines);

void note_title(Table& table, std::span<const std::size_t> lines, const Row& header);

// Takes out the header where it comes again, as in files that were joined, and notes that.
void drop_repeated_headers(Table& table, const Row& header);

// Keeps the columns that have a name or any data. No row has data beyond the header's last cell.
void name_columns(Table& table, const Row& header);

// Keeps the first fault of the row at `position`. Throws the table's first once they are too many to be
// the rows' own.
void note_fault(Table& table, std::size_t position, const Error& fault);

// Throws the first fault if no row is without one.
void check_some_row_is_whole(const Table& table);

// Throws once a table with `rows` and `cells` would be beyond the limits.
void check_size(const std::string& file, std::uint64_t rows, std::uint64_t cells);

Error too_many_bytes(const std::string& file);

}  // namespace demur::data
