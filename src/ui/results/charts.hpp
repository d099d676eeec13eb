#pragma once

#include <optional>

#include "report/charts/chart.hpp"
#include "ui/kit/ui.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {

inline constexpr TextStyle kTick{12, 16, Face::regular, &Theme::muted};

using benchmarks::ReplyTone;

inline Colour colour_of(const Theme& theme, ReplyTone tone) {
  return theme.series[static_cast<std::size_t>(tone)];
}

// From −1 to 1; or from 0 to 1, written as a number or as a percentage.
enum class Scale { index, share, percent };
Scale scale_of(const benchmarks::Metric& metric);

// A dot and its interval on a line. A triangle points at `mark`, such as the truth or a baseline.
void draw_interval(Ui& ui, Rect rect, Scale scale, const stats::Estimate& estimate,
                   std::optional<double> mark, float thickness = 14);
void draw_scale(Ui& ui, Rect rect, Scale scale);

// One of several lines on a shared scale.
struct IntervalRow {
  std::string name, detail, figure;
  stats::Estimate estimate;
  std::optional<double> mark;
  bool on = false;
};

// It adds no node: the caller makes the returned area a control, or describes it.
Rect interval_row(Ui& ui, Scale scale, const IntervalRow& row);
void interval_rows_scale(Ui& ui, Scale scale);

// The headline figure and its interval against the number of replies, up to `most`.
report::Chart trace_chart(const std::vector<TracePoint>& points, const benchmarks::Metric& metric,
                          double most, std::optional<double> truth);

// Stands in for a chart that has nothing to show.
void empty_chart(Ui& ui, const std::string& words, float height);

}  // namespace demur::ui
