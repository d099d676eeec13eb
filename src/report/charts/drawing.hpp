// A chart laid out as shapes, in pixels from its top left corner. One layout serves every way to draw it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/charts/chart.hpp"

namespace demur::report {

inline constexpr float kChartTextSize = 12;
inline constexpr float kChartLeading = 16;

struct Spot {
  float x = 0;
  float y = 0;
};

// What a colour is for. Whoever draws chooses the colour.
struct Ink {
  enum class Role { text, quiet, grid, series };
  Role role = Role::text;
  std::size_t series = 0;  // counted from 0, without the guides
  float opacity = 1;
};

struct Stroke {
  std::vector<Spot> spots;
  Ink ink;
  float width = 1;
  bool dashed = false;
};

// The area between two lines that have as many spots as each other.
struct Band {
  std::vector<Spot> upper;
  std::vector<Spot> lower;
  Ink ink;
};

// A regular polygon, or with no corners a disc, so that series differ in more than colour.
struct Marker {
  Spot centre;
  float radius = 4;
  int corners = 0;
  Ink ink;
};

// One line of text, kChartLeading high.
struct Caption {
  Spot corner;
  float width = 0;
  std::string text;
  Ink ink;
  std::string whole;  // where `text` is a name that was cut
};

using Shape = std::variant<Stroke, Band, Marker, Caption>;

struct Drawing {
  float width = 0;
  float height = 0;
  std::vector<Shape> shapes;  // back to front
};

// The width of a text at kChartTextSize.
using TextMeasure = std::function<float(std::string_view)>;

// Without the chart's title and caption. Points beyond an axis are drawn at its end.
Drawing lay_out(const Chart& chart, float width, const TextMeasure& measure);

std::vector<Spot> corners_of(const Marker& marker);

}  // namespace demur::report
