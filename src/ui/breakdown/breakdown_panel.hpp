// The Breakdown tab's choices, and the finding that they give.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/breakdown/grouping.hpp"
#include "report/finding.hpp"

namespace demur::ui {

struct BreakdownPanel {
  std::size_t items = 0;  // how many the run had when `columns` were found
  std::vector<std::string> columns;
  std::string column;
  std::string metric;
  std::optional<report::Grouping> grouping;

  std::optional<report::Finding> finding;
  std::uint32_t edition = 0;  // these two say what `finding` is of
  std::size_t result = 0;
};

}  // namespace demur::ui
