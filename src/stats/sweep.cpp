#include "stats/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <unsupported/Eigen/SpecialFunctions>

#include "stats/normal.hpp"

namespace demur::stats {
namespace {

// Added to each cell, so that an empty one has a finite z and still counts towards the variance.
constexpr double kPriorReplies = 0.5;

using Matrix = std::vector<std::vector<double>>;

struct Joint {
  std::vector<double> values;
  Matrix covariance;
};

// The infinitesimal jackknife over questions. A metric depends only on the cells' ratios, so the
// questions' influences add up to about 0 and need no centring.
Joint joint_of(std::span<const QuestionCounts> prompts, const CellMetric& metric) {
  const std::size_t count = prompts.size(), questions = prompts[0].size();
  Joint joint{std::vector<double>(count), Matrix(count, std::vector<double>(count))};
  Matrix influences(count, std::vector<double>(questions));
  for (std::size_t prompt = 0; prompt < count; ++prompt) {
    Cells cells = sum_of_questions(prompts[prompt]);
    for (double& cell : cells) cell += kPriorReplies;
    joint.values[prompt] = metric(cells);
    const auto repeats = static_cast<double>(std::ranges::max(prompts[prompt], {}, &Counts::total).total());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      Cells more = cells, fewer = cells;
      more[cell] *= 1.001;
      fewer[cell] *= 0.999;
      const double slope = (metric(more) - metric(fewer)) / (more[cell] - fewer[cell]);
      joint.covariance[prompt][prompt] += kPriorReplies * repeats * slope * slope;
      for (std::size_t question = 0; question < questions; ++question)
        influences[prompt][question] += slope * cells_of(prompts[prompt][question])[cell];
    }
  }
  for (std::size_t a = 0; a < count; ++a)
    for (std::size_t b = 0; b < count; ++b)
      for (std::size_t question = 0; question < questions; ++question)
        joint.covariance[a][b] += influences[a][question] * influences[b][question];
  return joint;
}

// Of a − c with b − c.
double covariance_of_differences(const Matrix& of, std::size_t a, std::size_t b, std::size_t c) {
  return of[a][b] - of[a][c] - of[b][c] + of[c][c];
}

// d′V⁻¹d for the differences from the last prompt, by elimination. The prior keeps V positive definite.
double wald_statistic(const Joint& joint) {
  const std::size_t last = joint.values.size() - 1;
  Matrix rows(last, std::vector<double>(last + 1));
  for (std::size_t a = 0; a < last; ++a) {
    for (std::size_t b = 0; b < last; ++b)
      rows[a][b] = covariance_of_differences(joint.covariance, a, b, last);
    rows[a][last] = joint.values[a] - joint.values[last];
  }
  double statistic = 0;
  for (std::size_t a = 0; a < last; ++a) {
    statistic += rows[a][last] * rows[a][last] / rows[a][a];
    for (std::size_t b = a + 1; b < last; ++b)
      for (std::size_t column = a + 1; column <= last; ++column)
        rows[b][column] -= rows[b][a] / rows[a][a] * rows[a][column];
  }
  return statistic;
}

// Weighted by each prompt's own precision. Weights from the whole covariance can be negative, which
// would put the mean outside all of its parts.
Estimate pooled_index(const Joint& joint) {
  double weights = 0, sum = 0, variance = 0;
  for (std::size_t a = 0; a < joint.values.size(); ++a) {
    weights += 1 / joint.covariance[a][a];
    sum += joint.values[a] / joint.covariance[a][a];
    for (std::size_t b = 0; b < joint.values.size(); ++b)
      variance += joint.covariance[a][b] / (joint.covariance[a][a] * joint.covariance[b][b]);
  }
  const auto index_at = [&](double errors) {
    return index_of_rho(std::tanh((sum + errors * std::sqrt(variance)) / weights));
  };
  return {.value = index_at(0), .low = index_at(-kZ95), .high = index_at(kZ95)};
}

}  // namespace

Cells sum_of_questions(const QuestionCounts& questions) {
  Cells sum{};
  for (const Counts& question : questions)
    for (std::size_t cell = 0; cell < sum.size(); ++cell) sum[cell] += cells_of(question)[cell];
  return sum;
}

CommonRho test_common_rho(std::span<const QuestionCounts> prompts) {
  const Joint joint = joint_of(prompts, [](const Cells& cells) {
    constexpr double kNearlyOne = 1 - 1e-12;
    return std::atanh(kNearlyOne * fit_cells(cells)->rho);
  });
  const double statistic = wald_statistic(joint);
  const int degrees = static_cast<int>(prompts.size()) - 1;
  return {statistic, degrees, statistic > 0 ? Eigen::numext::igammac(degrees / 2.0, statistic / 2) : 1,
          pooled_index(joint)};
}

Estimate range_across(std::span<const QuestionCounts> prompts, const CellMetric& metric) {
  const Joint joint = joint_of(prompts, metric);
  const auto count = static_cast<double>(prompts.size());
  const double errors = -normal_quantile(0.05 / (count * (count - 1)));  // Bonferroni's, over the pairs
  std::vector<double> plain;
  plain.reserve(prompts.size());
  for (const QuestionCounts& prompt : prompts) plain.push_back(metric(sum_of_questions(prompt)));
  const double value = std::ranges::max(plain) - std::ranges::min(plain);
  Estimate range{.value = value, .high = value};
  for (std::size_t a = 0; a < prompts.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double gap = std::fabs(joint.values[a] - joint.values[b]);
      const double reach = errors * std::sqrt(covariance_of_differences(joint.covariance, a, a, b));
      range.low = std::min(value, std::max(range.low, gap - reach));
      range.high = std::max(range.high, gap + reach);
    }
  }
  return range;
}

double accuracy_on_curve(double index, double error_rate, double refusal_rate) {
  return bivariate_upper_tail(normal_quantile(refusal_rate), normal_quantile(error_rate),
                              rho_of_index(index));
}

}  // namespace demur::stats
