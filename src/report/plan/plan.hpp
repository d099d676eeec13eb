// How many questions a goal needs, and what they cost. docs/running.md has the method.
#pragma once

#include <optional>
#include <vector>

#include "base/json_fwd.hpp"
#include "report/finding.hpp"
#include "report/plan/projection.hpp"
#include "run/schedule/cost.hpp"

namespace demur::report {

inline constexpr std::size_t kMostPlanned = 1'000'000;

struct Goal {
  enum class Kind { margin, difference };
  Kind kind = Kind::margin;
  double amount = 0;  // in the headline figure's unit

  // For a difference.
  double power = 0.8;
  double correlation = 0;      // between the two figures, over samples of questions
  bool headline_only = false;  // else the comparison spends half its risk on the other figures
  std::size_t results = 2;     // where there are more, the level is shared among their pairs
};

// The chance of a false find that the comparison allows the headline figure of one pair.
double risk_of(const Goal& goal);

// The margin that the page and the command offer first.
double usual_margin(const benchmarks::Benchmark& benchmark);

// What a number of questions can be expected to give.
struct Yield {
  std::size_t questions = 0;
  double margin = 0;
  double difference = 0;  // the smallest that is found with the goal's power
  double power = 0;       // to find the goal's difference
};

Yield yield_of(const Projection& projection, const Goal& goal, std::size_t questions);

// What meets the goal once the figures are corrected for the grader's errors.
struct CheckedSize {
  std::size_t questions = 0;
  std::size_t checks = 0;  // of each result
};

struct Plan {
  Goal goal;
  std::optional<std::size_t> needed;  // none where it is over kMostPlanned
  bool enough_data = true;
  Yield advised;                         // what is needed, or else the most there are
  std::optional<run::UsageRange> usage;  // of that, set by the caller
  std::optional<CheckedSize> with_checks;
};

Plan make_plan(const Projection& projection, const Goal& goal);

// The whole of `experiment`, for that many questions.
run::UsageRange usage_for(run::Experiment experiment, std::size_t questions,
                          std::span<const data::Item> examples);

// At the pilot's own rate of use.
run::UsageRange usage_for(const run::Run& pilot, std::size_t questions);

// In plan_words.cpp.
std::string read_plan(const Projection& projection, const Plan& plan);
std::string read_checks(const Projection& projection, const Plan& plan);  // may be empty
std::string plan_basis(const Projection& projection, const Goal& goal);
Finding plan_finding(const Projection& projection, const Plan& plan);
Json plan_to_json(const Projection& projection, const Plan& plan);

}  // namespace demur::report
