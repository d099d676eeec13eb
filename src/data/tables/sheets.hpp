// One sheet of a workbook as a table. web/tables/workbook.js has turned the cells into the text that they
// show.
#pragma once

#include "data/tables/table.hpp"

namespace demur::data {

// `unpacked` is a line of JSON that lists the sheets, and then each one's rows, as web/tables/workbook.js
// describes. With no `wanted` sheet, it reads the first visible one whose header has names that we know.
Result<Table> read_sheets(std::string_view unpacked, const std::string& file, const std::string& wanted);

}  // namespace demur::data
