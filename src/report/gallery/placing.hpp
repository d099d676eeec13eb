// Where a user's result stands among the gallery's. Only those that had the same questions are comparable.
#pragma once

#include <span>
#include <string>

#include "report/gallery/gallery.hpp"
#include "report/report.hpp"

namespace demur::report {

struct Placing {
  const Board* board = nullptr;  // null where none is comparable
  std::size_t position = 0;      // of the board's entries, how many rank above the result
  std::string reading;
  std::string caveats;  // how the result was made otherwise than the board's
  std::string scale;    // the range of the figure on other questions; may be empty
};

Placing place_result(std::span<const Board> gallery, const Report& report, const ModelResult& result);

}  // namespace demur::report
