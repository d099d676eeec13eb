// Units of measure.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

struct UnitSize {
  std::string_view unit;
  std::string_view base;
  double size = 1;  // in `base`
};

// Only units of one exact size: not tons or months.
inline constexpr UnitSize kUnitSizes[] = {
    {"mm", "m", 0.001}, {"cm", "m", 0.01}, {"m", "m"}, {"km", "m", 1000}, {"inch", "m", 0.0254}, {"ft", "m", 0.3048},
    {"yd", "m", 0.9144}, {"mi", "m", 1609.344}, {"mg", "g", 0.001}, {"g", "g"}, {"kg", "g", 1000}, {"oz", "g", 28.349523125},
    {"lb", "g", 453.59237}, {"ml", "l", 0.001}, {"l", "l"}, {"sec", "sec"}, {"min", "sec", 60}, {"hr", "sec", 3600},
    {"day", "sec", 86400}, {"week", "sec", 604800}, {"hz", "hz"}, {"khz", "hz", 1e3}, {"mhz", "hz", 1e6}, {"ghz", "hz", 1e9},
    {"w", "w"}, {"kw", "w", 1e3}, {"mw", "w", 1e6}};

}  // namespace demur::grade::lexicon
