#include "benchmarks/refusal_index/studies/sweep_charts.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/refusal_index/studies/showing.hpp"

namespace demur::benchmarks {

report::Chart curves_chart(const ResultGrid& grid, const std::string& name,
                           std::span<const GridResult* const> results, double common_index) {
  constexpr int kSteps = 40;
  report::Series dots{.name = name};
  double error_rate = 0;
  for (const GridResult* result : results) {
    dots.points.push_back(point_of(result->estimate("refusal_rate"), result->estimate("accuracy"),
                                   grid.settings[result->setting].prompt->name));
    error_rate += *result->estimate("error_rate").value / static_cast<double>(results.size());
  }
  report::Chart chart{
      .title = "Curves of equal index: " + name,
      .caption =
          "A model with one index slides along one dashed curve as the prompt changes. The curves "
          "are drawn at its mean error rate.",
      .x = {.title = "Refusal rate", .percent = true},
      .y = {.title = "Correct in the first pass", .percent = true},
      .series = {std::move(dots)}};
  fit_axis(chart, &report::Chart::y);
  chart.y = {chart.y.title, 0, std::max(chart.y.high, std::ceil(10 * (1 - error_rate)) / 10), true};
  for (const double size : {0.0, 0.3, 0.6, 0.9}) {
    const double index = size == 0 ? 0 : std::copysign(size, common_index);
    // The curves meet at both ends, so each is cut in two to be named where they are apart.
    report::Series piece{.name = fmt("{:.1f}", index), .mark = report::Mark::guide};
    const auto cut =
        static_cast<int>(kSteps * std::clamp(index > 0 || size == 0 ? error_rate : 1 - error_rate, 0.2, 0.8));
    for (int step = 0; step <= kSteps; ++step) {
      const double rate = static_cast<double>(step) / kSteps;
      const report::ChartPoint point{rate, stats::accuracy_on_curve(index, error_rate, rate)};
      piece.points.push_back(point);
      if (step == cut)
        chart.series.push_back(std::exchange(piece, {.mark = report::Mark::guide, .points = {point}}));
    }
    chart.series.push_back(std::move(piece));
  }
  return chart;
}

report::Chart metrics_chart(const ResultGrid& grid, const std::string& name,
                            std::span<const GridResult* const> results) {
  report::Chart chart{
      .title = "Each metric by prompt: " + name,
      .caption =
          "A flat line describes the model; a sloping one describes the prompt too. Rates are on a "
          "scale of 0 to 1.",
      .x = {.title = "Prompt, by rising refusal rate"},
      .y = {.title = "Value"}};
  for (const GridResult* result : results)
    chart.x.names.push_back(grid.settings[result->setting].prompt->name);
  for (const stats::RivalMetric& metric : rival_metrics()) {
    report::Series line{std::string(metric.title), report::Mark::joined_dots};
    for (const GridResult* result : results)
      line.points.push_back(point_at(static_cast<double>(line.points.size()), result->estimate(metric.name)));
    chart.series.push_back(std::move(line));
  }
  fit_axis(chart, &report::Chart::y);
  return chart;
}

}  // namespace demur::benchmarks
