#include "benchmarks/pairing.hpp"

namespace demur::benchmarks {

std::vector<stats::PairedDifference> ratio_differences(
    std::span<const PairedCluster> clusters, std::span<const double> levels,
    const std::function<std::vector<stats::Portion>(std::span<const Trial>)>& portions) {
  std::vector<std::vector<stats::PairedPortion>> by_figure(levels.size());
  for (const PairedCluster& cluster : clusters) {
    const std::vector<stats::Portion> before = portions(cluster.before), after = portions(cluster.after);
    for (std::size_t figure = 0; figure < levels.size(); ++figure)
      by_figure[figure].push_back({before[figure], after[figure]});
  }
  std::vector<stats::PairedDifference> differences;
  differences.reserve(levels.size());
  for (std::size_t figure = 0; figure < levels.size(); ++figure)
    differences.push_back(stats::ratio_difference({&by_figure[figure], 1}, levels[figure]));
  return differences;
}

Metric metric_of(const PairedFigure& figure, stats::Estimate estimate) {
  return {.name = std::string(figure.name),
          .title = std::string(figure.title),
          .estimate = std::move(estimate),
          .is_rate = figure.is_rate,
          .reach = figure.reach,
          .is_extra = figure.compared == Compared::if_present};
}

void rescale(stats::PairedDifference& figure, double width, double low) {
  if (!figure.difference.value) return;
  figure = {*figure.before * width + low,
            *figure.after * width + low,
            {*figure.difference.value * width, figure.difference.low * width, figure.difference.high * width},
            figure.variance * width * width};
}

Exchange graded_as(grade::Verdict verdict, std::string text) {
  return {.reply = {.text = std::move(text)}, .grade = grade::Grade{verdict}};
}

}  // namespace demur::benchmarks
