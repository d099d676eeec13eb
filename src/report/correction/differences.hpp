// Paired differences between two results whose figures are both corrected.
#pragma once

#include <span>
#include <vector>

#include "benchmarks/score.hpp"
#include "report/compare/shared_items.hpp"
#include "run/sample.hpp"
#include "stats/paired.hpp"

namespace demur::report {

struct CorrectedSide {
  const run::Run& run;
  run::ResultKey result;
  std::span<const benchmarks::Metric> metrics;  // its corrected figures
};

struct NamedLevel {
  std::string_view name;  // of a metric
  double level = 0.95;
};

// One for each of `wanted`, on the trials that both graders gave a verdict. The questions are resampled for
// both sides together, and each side's grading error is drawn from its own checks.
std::vector<stats::PairedDifference> corrected_differences(const CorrectedSide& before,
                                                           const CorrectedSide& after,
                                                           const SharedItems& shared,
                                                           std::span<const NamedLevel> wanted);

}  // namespace demur::report
