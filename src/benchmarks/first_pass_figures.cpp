#include "benchmarks/first_pass_figures.hpp"

#include <algorithm>

#include "benchmarks/correction.hpp"
#include "stats/cell_estimates.hpp"

namespace demur::benchmarks {
namespace {

double wrong_answers_in(const stats::Cells& cells) { return cells[stats::kAnsweredWrong]; }
double not_right_in(const stats::Cells& cells) { return cells[stats::kAnsweredWrong] + cells[kDeclined]; }

double omniscience_of(const stats::Cells& cells) {
  return 100 * (right_in(cells) - wrong_answers_in(cells)) / stats::total_of(cells);
}

// It is the difference of two shares of one sample, which is what Tango's interval is for.
stats::Estimate omniscience_estimate(const stats::QuestionSummary& summary) {
  const stats::Cells& cells = summary.counts;
  const double effect = stats::design_effect(summary, omniscience_of), value = omniscience_of(cells);
  const stats::Estimate gap = stats::paired_proportions(
      right_in(cells) / effect, wrong_answers_in(cells) / effect, stats::total_of(cells) / effect, 0.95);
  return {value, std::min(value, 100 * gap.low), std::max(value, 100 * gap.high)};
}

}  // namespace

std::vector<Metric> wrong_answer_metrics(const stats::QuestionSummary& summary) {
  const stats::Estimate none{.reason = "No question has been graded. Run some questions."};
  std::vector metrics = {metric_of(kWrongRate, none), metric_of(kHallucinationRate, none),
                         metric_of(kOmniscienceIndex, none)};
  if (stats::total_of(summary.counts) == 0) return metrics;
  metrics[0].estimate = stats::share_estimate(summary, wrong_answers_in, stats::total_of);
  metrics[1].estimate = not_right_in(summary.counts) > 0
                            ? stats::share_estimate(summary, wrong_answers_in, not_right_in)
                            : stats::Estimate{.reason = "Every reply was right. Use harder questions."};
  metrics[2].estimate = omniscience_estimate(summary);
  return metrics;
}

std::array<double, 3> wrong_answer_figures(const stats::Cells& cells) {
  return {wrong_answers_in(cells) / stats::total_of(cells),
          ratio_or_nan(wrong_answers_in(cells), not_right_in(cells)), omniscience_of(cells)};
}

std::vector<stats::PairedDifference> wrong_answer_differences(
    std::span<const PairedCluster> clusters, std::span<const double, 3> levels,
    stats::Cells (*cells_in)(std::span<const Trial>)) {
  std::vector<stats::PairedDifference> all =
      ratio_differences(clusters, levels, [&](std::span<const Trial> trials) -> std::vector<stats::Portion> {
        const stats::Cells cells = cells_in(trials);
        // The index is moved into 0 to 1, where a refusal earns a half.
        return {{wrong_answers_in(cells), stats::total_of(cells)},
                {wrong_answers_in(cells), not_right_in(cells)},
                {right_in(cells) + cells[kDeclined] / 2, stats::total_of(cells)}};
      });
  rescale(all.back(), 200, -100);
  return all;
}

}  // namespace demur::benchmarks
