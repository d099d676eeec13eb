// One result under each grader that the run has verdicts of.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "run/graders.hpp"
#include "run/sample.hpp"
#include "stats/agreement.hpp"

namespace demur::report {

struct GradersResult {
  std::string name;
  std::optional<run::Grader> grader;  // none for the user
  bool in_use = false;
  std::int64_t graded = 0;  // first replies
  // Of those replies. None for the user, or for a grader that saw only some here and there: they need not be
  // typical.
  std::vector<benchmarks::Metric> metrics;
  stats::Agreement agreement;  // with the grader in use, on first replies and guesses alike
};

// The one in use comes first. Empty where the run has had only the rules.
std::vector<GradersResult> graders_of(const run::Run& run, run::ResultKey result);

benchmarks::FigureTable graders_table(std::span<const GradersResult> graders);
Json graders_to_json(std::span<const GradersResult> graders);

// A regrade that is not whole yet.
struct Regrading {
  std::string grader;
  run::GraderProgress progress;
};

std::optional<Regrading> regrading_of(const run::Run& run);

// How far it has come, and that the figures are still the old grader's.
std::string describe(const Regrading& regrading);

}  // namespace demur::report
