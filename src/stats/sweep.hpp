// One model under several prompts. The prompts share questions and forced replies, so their figures err
// together, and only a covariance taken question by question can say whether they differ.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "stats/cells.hpp"

namespace demur::stats {

// One prompt's replies, question by question. All prompts list the same questions; any may be empty.
using QuestionCounts = std::vector<Counts>;

Cells sum_of_questions(const QuestionCounts& questions);

// One of several figures that are set against each other. Each needs a table that has a fit.
struct RivalMetric {
  std::string_view name;
  std::string_view title;
  bool is_rate = true;
  double (*of)(const Cells& cells, double penalty);
};

// Below this, the test's reference distribution is not to be trusted.
inline constexpr std::size_t kLeastSweepQuestions = 30;

struct CommonRho {
  double statistic = 0;  // Wald's, on Fisher's z of each prompt's ρ
  int degrees = 0;
  double p = 1;
  Estimate index;  // that they share, if they do
};

// These two need two prompts or more, each with an index.
CommonRho test_common_rho(std::span<const QuestionCounts> prompts);

// The largest figure less the smallest. The interval holds for all pairs at once, so it can reach 0.
Estimate range_across(std::span<const QuestionCounts> prompts, const CellMetric& metric);

// The share correct in the first pass that goes with these three, under the copula.
double accuracy_on_curve(double index, double error_rate, double refusal_rate);

}  // namespace demur::stats
