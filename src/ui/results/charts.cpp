#include "ui/results/charts.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

float x_of(Rect rect, Scale scale, double value) {
  return std::round(rect.x +
                    rect.width * static_cast<float>(scale == Scale::index ? (value + 1) / 2 : value));
}

}  // namespace

Scale scale_of(const benchmarks::Metric& metric) {
  return metric.is_correlation ? Scale::index : metric.is_rate ? Scale::percent : Scale::share;
}

void draw_interval(Ui& ui, Rect rect, Scale scale, const stats::Estimate& estimate,
                   std::optional<double> mark, float thickness) {
  const float y = std::round(rect.middle());
  fill(ui, {rect.x, y - 2, rect.width, 4}, ui.theme.line, 2);
  if (scale == Scale::index) fill(ui, {x_of(rect, scale, 0), y - 6, 1, 12}, ui.theme.edge);
  if (estimate.value || estimate.is_range) {
    const float low = x_of(rect, scale, estimate.low), high = x_of(rect, scale, estimate.high);
    fill(ui, {low, y - thickness / 2, std::max(2.0F, high - low), thickness}, faded(ui.theme.accent, 0.32F),
         4);
    if (estimate.value && !estimate.at_boundary)
      dot(ui, x_of(rect, scale, *estimate.value), y, thickness / 4 + 1.5F, ui.theme.accent);
  }
  if (!mark) return;
  const float x = x_of(rect, scale, *mark);
  ui.draw->AddTriangleFilled({x - 4, y - 15}, {x + 4, y - 15}, {x, y - 9}, ui.theme.ink);
}

void draw_scale(Ui& ui, Rect rect, Scale scale) {
  if (scale != Scale::index) {
    const bool percent = scale == Scale::percent;
    draw_label(ui, rect, percent ? "0%" : "0", kTick);
    draw_label(ui, rect, percent ? "50%" : "0.5", kTick.to(Align::centre));
    return draw_label(ui, rect, percent ? "100%" : "1", kTick.to(Align::right));
  }
  const bool roomy = rect.width > 400;
  draw_label(ui, rect, roomy ? "−1 refuses what it knows" : "−1 backwards", kTick);
  draw_label(ui, rect, "0 at random", kTick.to(Align::centre));
  draw_label(ui, rect, roomy ? "1 knows its limits" : "1 ideal", kTick.to(Align::right));
}

report::Chart trace_chart(const std::vector<TracePoint>& points, const benchmarks::Metric& metric,
                          double most, std::optional<double> truth) {
  report::Chart chart{.title = "How the estimate settles",
                      .x = {.title = "Replies scored", .high = most * 1.03},
                      .y = report::axis_for(metric),
                      .most_height = 160};
  if (truth)
    chart.series.push_back({.mark = report::Mark::guide, .points = {{0, *truth}, {chart.x.high, *truth}}});
  report::Series trace{.mark = report::Mark::line};
  double lowest = truth.value_or(0);
  for (const auto& [n, estimate] : points) {
    trace.points.push_back({.x = static_cast<double>(n),
                            .y = *estimate.value,
                            .y_interval = report::Span{estimate.low, estimate.high},
                            .interval_only = estimate.at_boundary});
    // The first few intervals span nearly everything, so they do not set the scale.
    if (n >= std::min<std::int64_t>(30, points.back().n)) lowest = std::min(lowest, estimate.low);
  }
  if (lowest >= -0.5) chart.y.low = std::max(chart.y.low, -0.5);
  chart.series.push_back(std::move(trace));
  return chart;
}

void empty_chart(Ui& ui, const std::string& words, float height) {
  const Rect rect = take(ui, height);
  fill(ui, rect, ui.theme.well, kControlRadius);
  within(ui, rect.inset(kLarge, std::round(height / 2) - kNote.leading),
         [&] { text(ui, words, kNote.to(Align::centre)); });
}

}  // namespace demur::ui
