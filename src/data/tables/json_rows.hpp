#pragma once

#include "data/tables/table.hpp"

namespace demur::data {

// Whether `text` opens as an object or a list of objects does.
bool starts_with_objects(std::string_view text);

// JSON Lines, a list of objects, one object that wraps such a list, or an object of columns or of rows by id.
// Without `has_lines`, `text` stands for a Parquet file, a line for each row.
Result<Table> read_json_rows(std::string_view text, const std::string& file, bool has_lines = true);

}  // namespace demur::data
