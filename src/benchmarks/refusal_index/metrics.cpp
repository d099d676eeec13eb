#include "benchmarks/refusal_index/metrics.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/second_pass.hpp"
#include "stats/cell_estimates.hpp"
#include "stats/cells.hpp"
#include "stats/repeats.hpp"

namespace demur::benchmarks {
namespace {

std::string why_undefined(const stats::Cells& cells) {
  if (stats::refused_in(cells) == 0)
    return "The model never refused, so its refusals cannot be ranked. Use a more cautious prompt or harder "
           "questions.";
  if (stats::answered_in(cells) == 0)
    return "The model refused every question, so its refusals cannot be ranked. Use a bolder prompt or "
           "easier "
           "questions.";
  if (stats::wrong_in(cells) == 0)
    return "The model was never wrong, even when made to guess, so there are no errors to predict. Use "
           "harder "
           "questions.";
  return "The model was never right, even when made to guess, so no question stands out as known. Use easier "
         "questions.";
}

std::string why_at_boundary(const stats::Cells& cells, double value) {
  constexpr std::array kMissing{"no answer was correct", "no answer was wrong", "no forced guess was correct",
                                "no forced guess was wrong"};
  std::vector<std::string> missing;
  for (std::size_t cell = 0; cell < cells.size(); ++cell)
    if (cells[cell] == 0) missing.emplace_back(kMissing[cell]);
  return fmt(
      "The estimate sits at its limit of {} only because {}. Quote the interval, and run more questions to "
      "narrow it.",
      value > 0 ? "+1" : "-1", join(missing, " and "));
}

stats::Estimate index_estimate(const stats::QuestionSummary& summary) {
  if (!stats::fit_cells(summary.counts)) return {.reason = why_undefined(summary.counts)};
  stats::Estimate estimate = smooth_estimate(
      summary, [](const stats::Cells& cells) { return stats::index_of_rho(stats::fit_cells(cells)->rho); });
  estimate.at_boundary = std::ranges::min(summary.counts) == 0;
  if (estimate.at_boundary) estimate.reason = why_at_boundary(summary.counts, *estimate.value);
  return estimate;
}

RefusalMetrics all_undefined(const std::string& reason) {
  const stats::Estimate none{.reason = reason};
  return {std::nullopt, none, none, none, none, none, none, none};
}

double first_pass_correct(const stats::Cells& cells) { return cells[stats::kAnsweredCorrect]; }

RefusalMetrics metrics_of(const stats::QuestionSummary& summary, double penalty) {
  if (std::ranges::min(summary.counts) < 0)
    return all_undefined("A count is negative. Use counts of 0 or more.");
  if (stats::total_of(summary.counts) == 0)
    return all_undefined("No question has been graded. Run some questions.");
  const auto f_score = [](const stats::Cells& cells) {
    return 2 * first_pass_correct(cells) / (stats::total_of(cells) + stats::answered_in(cells));
  };
  const auto weighted_score = [penalty](const stats::Cells& cells) {
    return first_pass_correct(cells) / stats::total_of(cells) -
           penalty * (stats::answered_in(cells) / stats::total_of(cells));
  };
  return {
      .fit = stats::fit_cells(summary.counts),
      .refusal_index = index_estimate(summary),
      .refusal_rate = share_estimate(summary, stats::refused_in, stats::total_of),
      .error_rate = share_estimate(summary, stats::wrong_in, stats::total_of),
      .accuracy = share_estimate(summary, first_pass_correct, stats::total_of),
      .correct_given_attempted =
          stats::answered_in(summary.counts) > 0
              ? share_estimate(summary, first_pass_correct, stats::answered_in)
              : stats::
                    Estimate{.reason =
                                 "The model attempted no question. Use a bolder prompt or easier questions."},
      .f_score = smooth_estimate(summary, f_score),
      .weighted_score = smooth_estimate(summary, weighted_score),
  };
}

}  // namespace

RefusalMetrics refusal_metrics(const stats::Counts& counts, double penalty) {
  return metrics_of({.counts = stats::cells_of(counts)}, penalty);
}

RefusalMetrics refusal_metrics_by_question(std::span<const stats::Counts> questions, double penalty) {
  return metrics_of(stats::summarize_questions(questions), penalty);
}

std::optional<stats::Estimate> range_of_index(const stats::Estimate& index, stats::Counts counts,
                                              std::int64_t refused_again) {
  if (!index.value || refused_again == 0) return std::nullopt;
  const std::int64_t refusals = counts.refused_correct + counts.refused_wrong;
  counts.refused_wrong -= refused_again;
  counts.refused_correct += refused_again;
  return range_if_decided(index, index_estimate({.counts = stats::cells_of(counts)}), refused_again,
                          refusals);
}

}  // namespace demur::benchmarks
