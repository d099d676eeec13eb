#include "report/charts/chart.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostRowsOfALine = 24;
constexpr const char* kUndefinedRow = " (undefined)";

std::string written(const Axis& axis, double value) {
  if (!axis.names.empty()) {
    const auto position = static_cast<std::size_t>(std::max(0.0, std::round(value)));
    return axis.names[std::min(position, axis.names.size() - 1)];
  }
  if (!axis.percent && axis.high > 10 && value == std::round(value))
    return with_commas(static_cast<std::int64_t>(value));
  return benchmarks::format_figure(value, axis.percent);
}

benchmarks::FigureCell written(const Axis& axis, double value, const std::optional<Span>& interval,
                               bool interval_only) {
  if (!interval) return written(axis, value);
  const std::string span = fmt("{} to {}", written(axis, interval->low), written(axis, interval->high));
  return interval_only ? span : benchmarks::cell_with_interval(written(axis, value), span);
}

}  // namespace

Chart interval_chart(std::string title, Axis scale, const std::vector<NamedEstimate>& rows,
                     std::optional<double> mark) {
  Chart chart{.title = std::move(title), .x = std::move(scale)};
  if (mark) {
    const double last = static_cast<double>(rows.size()) - 0.5;
    chart.series.push_back({.mark = Mark::guide, .points = {{*mark, -0.5}, {*mark, last}}});
  }
  Series dots;
  for (const auto& [name, estimate] : rows) {
    const bool is_drawn = estimate.value || estimate.is_range;
    if (is_drawn)
      dots.points.push_back({.x = estimate.value.value_or(estimate.high),
                             .y = static_cast<double>(chart.y.names.size()),
                             .x_interval = Span{estimate.low, estimate.high},
                             .interval_only = estimate.at_boundary || estimate.is_range});
    chart.y.names.push_back(is_drawn ? name : name + kUndefinedRow);
  }
  chart.series.push_back(std::move(dots));
  return chart;
}

Axis axis_for(const benchmarks::Metric& metric) {
  const bool is_signed = metric.is_correlation || metric.reach > 1;
  return {.title = metric.title,
          .low = is_signed ? -metric.reach : 0.0,
          .high = metric.reach,
          .percent = metric.is_rate};
}

benchmarks::FigureTable chart_table(const Chart& chart) {
  const auto is_data = [](const Series& series) { return series.mark != Mark::guide; };
  const bool named = std::ranges::count_if(chart.series, is_data) > 1;
  const bool labelled = std::ranges::any_of(chart.series, [](const Series& series) {
    return std::ranges::any_of(series.points, [](const ChartPoint& point) { return !point.label.empty(); });
  });
  const auto row_of = [&](std::string series, std::string label, benchmarks::FigureCell x,
                          benchmarks::FigureCell y) {
    std::vector<benchmarks::FigureCell> row;
    if (named) row.push_back(std::move(series));
    if (labelled) row.push_back(std::move(label));
    if (!chart.y.names.empty()) std::swap(x, y);
    row.push_back(std::move(x));
    row.push_back(std::move(y));
    return row;
  };
  const auto heading = [](const Axis& axis) { return axis.title.empty() ? "Name" : axis.title; };
  benchmarks::FigureTable table{chart.title, {row_of("Series", "Point", heading(chart.x), heading(chart.y))}};
  for (const Series& series : chart.series) {
    if (!is_data(series)) continue;
    const std::size_t count = series.points.size();
    const std::size_t step = series.mark == Mark::line ? count / kMostRowsOfALine + 1 : 1;
    for (std::size_t i = 0; i < count; ++i) {
      if (i % step != 0 && i + 1 != count) continue;
      const ChartPoint& point = series.points[i];
      table.rows.push_back(row_of(series.name, point.label,
                                  written(chart.x, point.x, point.x_interval, point.interval_only),
                                  written(chart.y, point.y, point.y_interval, point.interval_only)));
    }
  }
  for (const std::string& name : chart.y.names)
    if (name.ends_with(kUndefinedRow)) table.rows.push_back(row_of("", "", "", name));
  return table;
}

}  // namespace demur::report
