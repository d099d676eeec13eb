#pragma once

#include "data/tables/table.hpp"

namespace demur::data {

// Finds the separator and the header row by itself. `text` is from decode_text.
Result<Table> read_csv(std::string_view text, const std::string& file);

}  // namespace demur::data
