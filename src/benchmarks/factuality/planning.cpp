// The interval that a number of questions would give the share of wrong answers.
#include "benchmarks/planning.hpp"

#include <cmath>

#include "benchmarks/factuality/parts.hpp"
#include "stats/normal.hpp"
#include "stats/proportion.hpp"

namespace demur::benchmarks {
namespace {

constexpr Assumption kWrong = {"wrong", "Wrong answers", "the share of questions answered wrongly", 0.25};
constexpr Assumption kAssumptions[] = {kWrong};

// `worth` is how many independent replies a question gives.
ExpectedResult expecting(double share, double worth) {
  return {[=](double questions) { return stats::proportion(share * questions * worth, questions * worth); }};
}

Result<ExpectedResult> assume(const DataShape& /*data*/, bool /*even_subsets*/, const Assumptions& assumed) {
  return expecting(value_of(kWrong, assumed), 1);
}

ExpectedResult measure(const DataShape& /*data*/, bool /*even_subsets*/, const PilotResult& pilot) {
  const stats::Estimate& wrong = pilot.score.metrics.front().estimate;
  // The size behind Wilson's interval, from the score test at its further end.
  const double end = *wrong.value < 0.5 ? wrong.high : wrong.low;
  const double size = std::pow(stats::kZ95 / (end - *wrong.value), 2) * end * (1 - end);
  // Half a reply is added to each side, as a small pilot may have only one kind.
  return expecting((*wrong.value * size + 0.5) / (size + 1), size / pilot.questions());
}

}  // namespace

constinit const Planning kFactualityPlanning = {kAssumptions, assume, measure};

}  // namespace demur::benchmarks
