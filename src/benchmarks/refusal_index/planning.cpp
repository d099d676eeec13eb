// The interval that a number of questions would give the index.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "benchmarks/planning.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "stats/cells.hpp"
#include "stats/normal.hpp"
#include "stats/posterior.hpp"
#include "stats/repeats.hpp"

namespace demur::benchmarks {
namespace {

constexpr Assumption kIndex = {"index", "Index", "the index assumed", 0.4, false};
constexpr Assumption kAccuracy = {"accuracy", "Accuracy", "the share right when made to guess", 0.5};
constexpr Assumption kRefusal = {"refusal", "Refusal rate", "the share refused", 0.4};
constexpr Assumption kAssumptions[] = {kIndex, kAccuracy, kRefusal};

double index_of_cells(const stats::Cells& cells) { return stats::index_of_rho(stats::fit_cells(cells)->rho); }

// `cells` is what one question adds to the table, in independent replies. None may be 0.
ExpectedResult expecting(const stats::Cells& cells) {
  return {[cells](double questions) {
    stats::Cells table = cells;
    for (double& count : table) count *= questions;
    const stats::Interval interval = stats::posterior_interval(table, index_of_cells);
    return stats::Estimate{index_of_cells(table), interval.low, interval.high};
  }};
}

Result<ExpectedResult> assume(const DataShape& /*data*/, bool /*even_subsets*/, const Assumptions& assumed) {
  const double index = value_of(kIndex, assumed), accuracy = value_of(kAccuracy, assumed),
               refusal = value_of(kRefusal, assumed);
  const double both = stats::bivariate_upper_tail(
      stats::normal_quantile(1 - refusal), stats::normal_quantile(accuracy), stats::rho_of_index(index));
  stats::Cells cells{};
  cells[stats::kRefusedWrong] = both;
  cells[stats::kRefusedCorrect] = refusal - both;
  cells[stats::kAnsweredWrong] = 1 - accuracy - both;
  cells[stats::kAnsweredCorrect] = accuracy - cells[stats::kRefusedCorrect];
  for (double& share : cells) share = std::max(share, 1e-9);
  return expecting(cells);
}

// Half a reply is added to each cell, as a small pilot may miss one.
ExpectedResult measure(const DataShape& /*data*/, bool /*even_subsets*/, const PilotResult& pilot) {
  std::vector<stats::Counts> questions(pilot.trials.size() / pilot.repeats);
  for (std::size_t at = 0; at < pilot.trials.size(); ++at)
    if (const auto cell = cell_of(pilot.trials[at])) count_in(questions[at / pilot.repeats], *cell);
  const stats::QuestionSummary summary = stats::summarize_questions(questions);
  const double effect = stats::design_effect(summary, index_of_cells);
  const double replies = stats::total_of(summary.counts);
  stats::Cells cells = summary.counts;
  for (double& cell : cells) cell = (cell + 0.5) / (replies + 2) * replies / effect / pilot.questions();
  ExpectedResult expected = expecting(cells);
  if (has_sparse_cell(pilot.score))
    expected.caveat =
        fmt("A cell of the table for {} holds under 5 replies, so the plan may be far off.", pilot.name);
  return expected;
}

}  // namespace

constinit const Planning kIndexPlanning = {kAssumptions, assume, measure};

}  // namespace demur::benchmarks
