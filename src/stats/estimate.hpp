#pragma once

#include <optional>
#include <string>

namespace demur::stats {

// A figure with its 95% interval.
struct Estimate {
  std::optional<double>
      value;  // none where it is undefined; `low` and `high` then mean nothing, unless `is_range`
  double low = 0;
  double high = 0;
  bool at_boundary = false;  // too few data pin the value to a limit of its range: lead with the interval
  std::string reason;        // why it is undefined or at the boundary, and what to change
  bool is_range = false;     // it has no value, but the data put it between `low` and `high`
};

}  // namespace demur::stats
