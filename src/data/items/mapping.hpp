// What the user says about a file, where its usual names do not tell or tell wrongly.
#pragma once

#include <map>
#include <string>

namespace demur::data {

struct Mapping {
  std::string sheet;  // of a workbook; empty for the reader's choice
  // From a role, such as "question", to the name of the column that has it, or to "" for none.
  // A role that is not here is guessed.
  std::map<std::string, std::string> columns;
  bool skip_unusable_rows = false;  // otherwise the first such row is an error

  bool operator==(const Mapping&) const = default;
};

}  // namespace demur::data
