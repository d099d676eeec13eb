// A chart as plain data. The page draws it, exports write it as SVG, and screen readers get it as a table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"

namespace demur::report {

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  bool percent = false;      // values from 0 to 1, written as percentages
  bool logarithmic = false;  // `low` must then be above 0
  // Categories at 0, 1, 2..., in place of a range. On the y axis they are rows, from the top down.
  std::vector<std::string> names;
};

struct Span {
  double low = 0;
  double high = 0;
};

struct ChartPoint {
  double x = 0;
  double y = 0;
  std::optional<Span> x_interval;
  std::optional<Span> y_interval;
  std::string label;           // written beside the point, where there is room
  bool interval_only = false;  // an estimate at the boundary: its value is not shown
};

enum class Mark {
  dots,
  line,         // its points' y intervals make a band
  joined_dots,  // both
  guide,        // a quiet dashed line, such as zero, a truth or a curve of equal index
};

struct Series {
  std::string name;  // for the legend; a guide's is written at its end
  Mark mark = Mark::dots;
  std::vector<ChartPoint> points;
};

struct Chart {
  std::string title;
  std::string caption;  // how to read it, in a sentence
  Axis x;
  Axis y;
  std::vector<Series> series;
  float most_height = 320;  // of the plot, in pixels
  std::string basis;        // for its foot in a file, where its finding's would not be true of it
};

struct NamedEstimate {
  std::string name;
  stats::Estimate estimate;
};

// One row for each estimate, with its interval. `mark` adds a guide, such as zero for differences.
Chart interval_chart(std::string title, Axis scale, const std::vector<NamedEstimate>& rows,
                     std::optional<double> mark = std::nullopt);

// The whole range of a metric.
Axis axis_for(const benchmarks::Metric& metric);

// The same figures as rows. Guides are left out, and a long line is thinned.
benchmarks::FigureTable chart_table(const Chart& chart);

}  // namespace demur::report
