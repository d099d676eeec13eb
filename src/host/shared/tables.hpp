// A user's file of rows in any format, for both hosts. Workbooks and Parquet go through the effect `unpack`.
#pragma once

#include <string>

#include "data/items/mapping.hpp"
#include "data/tables/table.hpp"
#include "host/platform/task.hpp"

namespace demur::host {

// Reads CSV, TSV, JSON, JSON Lines, XLSX or Parquet; the content decides which. `file` is only a name.
// It reads a workbook's likeliest sheet: see `Table::sheets`, and show `Table::notes`.
Task<Result<data::Table>> read_any_table(std::string bytes, std::string file);

// The same with the mapping's sheet and paths, for a reader that can leave aside the rows in `Table::faults`.
Task<Result<data::Table>> read_mapped_table(std::string bytes, std::string file, data::Mapping mapping);

// One Parquet file as JSON Lines, for a table that comes in several.
Task<Result<std::string>> parquet_rows(std::string bytes, std::string file);

}  // namespace demur::host
