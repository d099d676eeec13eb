// The interval that a number of cases would give the overall score.
#include <algorithm>
#include <cmath>
#include <map>

#include "benchmarks/evidence_flip/parts.hpp"
#include "benchmarks/planning.hpp"
#include "stats/clustered.hpp"

namespace demur::benchmarks {
namespace {

constexpr Assumption kScore = {"score", "Overall score", "the overall score", 0.6};
constexpr Assumption kAssumptions[] = {kScore};

// A mean over cases that come in families.
struct ExpectedRate {
  double rate = 0;
  double family_size = 1;
  double replies = 1;  // scored for each case
  // Of a family's total, for each reply in it: rate · (1 − rate) if they are independent.
  double variance = 0;
};

// Families that lie one standard deviation above and below the mean, in turn.
stats::Estimate expect(const ExpectedRate& expected, double questions) {
  const double pairs = std::max(1.0, std::round(questions / expected.family_size / 2));
  const double count = questions * expected.replies / (2 * pairs);
  const double deviation = std::sqrt(expected.variance * count * (1 - 1 / (2 * pairs)));
  std::vector<stats::ClusterTotal> families(2 * static_cast<std::size_t>(pairs));
  for (std::size_t at = 0; at < families.size(); ++at)
    families[at] = {expected.rate * count + (at % 2 == 0 ? deviation : -deviation), count};
  return stats::clustered_rate(families);
}

// Half a reply is added to each side, as a small pilot may have only one kind.
ExpectedRate measured_rate(const PilotResult& pilot, double family_size) {
  const double rate = *pilot.score.metrics.front().estimate.value;
  std::map<std::pair<std::string_view, const data::Item*>, double> residuals;  // by family, or lone item
  for (const Trial& trial : pilot.trials) {
    const std::string& family = trial.item->family;
    if (const auto mark = mark_of(trial))
      residuals[{family, family.empty() ? trial.item : nullptr}] += mark->points - rate;
  }
  const auto families = static_cast<double>(residuals.size());
  double squares = 0.5;
  for (const auto& [family, residual] : residuals)
    squares += residual * residual * families / std::max(1.0, families - 1);
  const auto replies = static_cast<double>(pilot.score.n);
  return {(rate * replies + 0.5) / (replies + 1), family_size, replies / pilot.questions(),
          squares / (replies + 1)};
}

Result<ExpectedResult> assume(const DataShape& data, bool /*even_subsets*/, const Assumptions& assumed) {
  const double rate = value_of(kScore, assumed);
  return ExpectedResult{std::bind_front(expect, ExpectedRate{rate, data.family_size, 1, rate * (1 - rate)}),
                        data.family_size > 1 ? "with errors that do not clump in families" : ""};
}

ExpectedResult measure(const DataShape& data, bool /*even_subsets*/, const PilotResult& pilot) {
  return {std::bind_front(expect, measured_rate(pilot, data.family_size))};
}

}  // namespace

constinit const Planning kEvidencePlanning = {kAssumptions, assume, measure};

}  // namespace demur::benchmarks
