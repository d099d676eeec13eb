#include "benchmarks/refusal_index/studies/showing.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"

namespace demur::benchmarks {

std::string p_text(double p) { return p < 0.001 ? "p < 0.001" : fmt("p = {:.{}f}", p, p < 0.1 ? 3 : 2); }

const char* link_text(const stats::Estimate& correlation) {
  return correlation.low > 0    ? "rises with"
         : correlation.high < 0 ? "falls with"
                                : "shows no clear link with";
}

report::ChartPoint point_at(double x, const stats::Estimate& y, std::string label) {
  return {.x = x,
          .y = *y.value,
          .y_interval = report::Span{y.low, y.high},
          .label = std::move(label),
          .interval_only = y.at_boundary};
}

report::ChartPoint point_of(const stats::Estimate& x, const stats::Estimate& y, std::string label) {
  report::ChartPoint point = point_at(*x.value, y, std::move(label));
  point.x_interval = report::Span{x.low, x.high};
  return point;
}

void fit_axis(report::Chart& chart, report::Axis report::Chart::* axis) {
  std::optional<report::Span> all;
  for (const report::Series& series : chart.series) {
    if (series.mark == report::Mark::guide) continue;
    for (const report::ChartPoint& point : series.points) {
      const report::Span span = axis == &report::Chart::x
                                    ? point.x_interval.value_or(report::Span{point.x, point.x})
                                    : point.y_interval.value_or(report::Span{point.y, point.y});
      all = all ? report::Span{std::min(all->low, span.low), std::max(all->high, span.high)} : span;
    }
  }
  if (!all) return;
  (chart.*axis).low = std::floor(10 * all->low) / 10;
  (chart.*axis).high = std::max((chart.*axis).low + 0.1, std::ceil(10 * all->high) / 10);
}

}  // namespace demur::benchmarks
