// A user's file of rows in any format, for both hosts. Workbooks and Parquet go through the effect `unpack`.
#pragma once

#include <string>

#include "data/tables/table.hpp"
#include "host/platform/task.hpp"

namespace demur::host {

// Reads CSV, TSV, JSON, JSON Lines, XLSX or Parquet; the content decides which. `file` is only a name.
// With no `sheet`, it reads a workbook's likeliest one: see `Table::sheets`, and show `Table::notes`.
Task<Result<data::Table>> read_any_table(std::string bytes, std::string file, std::string sheet = "");

// One Parquet file as JSON Lines, for a table that comes in several.
Task<Result<std::string>> parquet_rows(std::string bytes, std::string file);

}  // namespace demur::host
