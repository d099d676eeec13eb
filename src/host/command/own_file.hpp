// The user's own file in the command: the options that say how to read it, and the account of its rows.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/items/rows.hpp"
#include "host/command/arguments.hpp"
#include "run/run.hpp"

namespace demur::host {

inline constexpr Flag kColumnsOption = {"--columns", "ROLE=NAME,...",
                                        "Which column is which, such as question=Frage,answer=Antwort"};
inline constexpr Flag kSheetOption = {"--sheet", "NAME", "The workbook's sheet"};
inline constexpr Flag kSkipOption = {"--skip-unusable-rows", "",
                                     "List the rows that cannot be used, and go on"};

// Each of these throws Error.

data::Mapping mapping_from(const Arguments& arguments);

// Prints the reader's notes. The table may have `faults`.
Task<data::Table> read_table_with_notes(std::string bytes, std::string path, data::Mapping mapping);

// Stops at unusable rows, or lists them where the mapping says to leave them aside. Gives notes for the run.
std::vector<run::Note> account_for_rows(const data::Table& table, const data::Mapping& mapping,
                                        const data::RowAccount& account);

}  // namespace demur::host
