#include "benchmarks/refusal_index/cloud.hpp"

#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"

namespace demur::benchmarks {

TableCell cell_at(bool refused, bool wrong) {
  if (refused) return wrong ? TableCell::refused_wrong : TableCell::refused_correct;
  return wrong ? TableCell::answered_wrong : TableCell::answered_correct;
}

std::vector<CloudDot> cloud_of(const stats::CopulaFit& fit) {
  static const std::vector<CloudDot> independent = [] {
    std::vector<CloudDot> dots(900);
    Random random{7};
    for (CloudDot& dot : dots) dot = {random.normal(), random.normal()};
    return dots;
  }();
  const double spread = std::sqrt(std::max(0.0, 1 - fit.rho * fit.rho));
  std::vector<CloudDot> dots = independent;
  for (CloudDot& dot : dots) {
    dot.difficulty = fit.rho * dot.doubt + spread * dot.difficulty;
    dot.cell = cell_at(dot.doubt > fit.refusal_threshold, dot.difficulty > fit.error_threshold);
  }
  return dots;
}

report::Chart copula_picture(const stats::CopulaFit& fit) {
  constexpr double kReach = 3.5;
  report::Chart chart{
      .title = kCopulaTitle,
      .caption = fmt("Dots are draws from the fit (ρ = {}), not questions. Lines are its two thresholds.",
                     format_figure(fit.rho, false)),
      .x = {"Doubt", -kReach, kReach},
      .y = {"Difficulty", -kReach, kReach},
      .series = {
          {"Refused, guess wrong"},
          {"Answered, wrong"},
          {"Answered, correct"},
          {"Refused, guess correct"},
          {"", report::Mark::guide, {{fit.refusal_threshold, -kReach}, {fit.refusal_threshold, kReach}}},
          {"", report::Mark::guide, {{-kReach, fit.error_threshold}, {kReach, fit.error_threshold}}}}};
  constexpr std::size_t kSeriesOfCell[] = {2, 1, 3, 0};  // so that the hues are the page's
  for (const CloudDot& dot : cloud_of(fit))
    chart.series[kSeriesOfCell[std::to_underlying(dot.cell)]].points.push_back({dot.doubt, dot.difficulty});
  return chart;
}

}  // namespace demur::benchmarks
