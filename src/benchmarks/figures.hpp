// How a figure is written, wherever it is shown.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_fwd.hpp"
#include "benchmarks/score.hpp"
#include "stats/estimate.hpp"

namespace demur::benchmarks {

// "0.42", or "42.0%" for a rate.
std::string format_figure(double value, bool is_rate);

// The same, or "undefined" or "only a range".
std::string format_value(const stats::Estimate& estimate, bool is_rate);

// "0.31 to 0.52"; empty where the estimate is undefined.
std::string format_interval(const stats::Estimate& estimate, bool is_rate);

// "0.42 (0.31 to 0.52)", "undefined", or at a boundary only the interval.
std::string format_estimate(const stats::Estimate& estimate, bool is_rate);

Json estimate_to_json(const stats::Estimate& estimate);

// Adds each to `object["metrics"]`, by its name.
void add_metrics(Json& object, std::span<const Metric> metrics);

// A table's cell: plain text, or a figure whose interval is kept apart so that a view can style it.
struct FigureCell {
  FigureCell(std::string words) : text(std::move(words)) {}
  FigureCell(std::string_view words) : text(words) {}
  FigureCell(const char* words) : text(words) {}

  std::string text;
  std::string interval;  // "0.31 to 0.52"; empty where the cell has none
  std::string remark;    // follows the interval
};

FigureCell cell_with_interval(std::string figure, std::string interval);

// As `format_estimate` writes it.
FigureCell estimate_cell(const stats::Estimate& estimate, bool is_rate);

// The same, but an estimate at a boundary keeps its value.
FigureCell value_cell(const stats::Estimate& estimate, bool is_rate);

std::string format_cell(const FigureCell& cell);

// Figures beyond the headline ones. The first row is the heading.
struct FigureTable {
  std::string title;
  std::vector<std::vector<FigureCell>> rows;
};

}  // namespace demur::benchmarks
