// Where an axis is marked.
#pragma once

#include <string>
#include <vector>

#include "report/charts/chart.hpp"

namespace demur::report {

struct Tick {
  double value = 0;
  std::string text;
};

// Round values within the axis, `most` of them or fewer; or each of its names.
std::vector<Tick> ticks_of(const Axis& axis, int most);

// How far along the axis a value lies, from 0 to 1.
double share_along(const Axis& axis, double value);

}  // namespace demur::report
