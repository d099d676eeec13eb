#include "report/plan/plan.hpp"

#include <algorithm>
#include <cmath>

#include "report/margins.hpp"
#include "report/plan/checks.hpp"
#include "run/schedule/stopping.hpp"
#include "stats/normal.hpp"

namespace demur::report {
namespace {

// Sizes are planned in steps of this, from twice this.
constexpr std::size_t kStep = 10;

bool meets(const Yield& yield, const Goal& goal) {
  return (goal.kind == Goal::Kind::margin ? yield.margin : yield.difference) <= goal.amount;
}

std::optional<std::size_t> fewest_questions(const Projection& projection, const Goal& goal) {
  const auto suffices = [&](std::size_t steps) {
    return meets(yield_of(projection, goal, steps * kStep), goal);
  };
  std::size_t too_few = 1;
  std::size_t enough = 2;
  while (!suffices(enough)) {
    if (enough * kStep >= kMostPlanned) return std::nullopt;
    too_few = std::exchange(enough, std::min(2 * enough, kMostPlanned / kStep));
  }
  while (enough - too_few > 1) {
    const std::size_t middle = (too_few + enough) / 2;
    (suffices(middle) ? enough : too_few) = middle;
  }
  return enough * kStep;
}

// At the size that just meets the goal, every grade would have to be checked. So this plans for twice as many
// questions, or for as many as a pilot already has.
std::optional<CheckedSize> size_with_checks(const Projection& projection, const Plan& plan) {
  if (projection.benchmark->correction == nullptr || !plan.enough_data) return std::nullopt;
  const std::size_t available = projection.data.size > 0 ? projection.data.size : SIZE_MAX;
  const std::size_t questions = std::min(available, std::max(2 * plan.advised.questions, projection.asked));
  const Yield yield = yield_of(projection, plan.goal, questions);
  const double room =
      plan.goal.amount / (plan.goal.kind == Goal::Kind::margin ? yield.margin : yield.difference);
  // The two sides' grading errors do not cancel as their sampling errors do.
  const double unexplained = projection.unexplained.value_or(kUsualUnexplained) /
                             (plan.goal.kind == Goal::Kind::margin ? 1 : 1 - plan.goal.correlation);
  return checks_needed(static_cast<double>(questions), unexplained, room).transform([&](std::size_t checks) {
    return CheckedSize{questions, checks};
  });
}

}  // namespace

double risk_of(const Goal& goal) {
  const auto results = static_cast<double>(std::max<std::size_t>(2, goal.results));
  return (goal.headline_only ? 0.05 : 0.025) / (results * (results - 1) / 2);
}

double usual_margin(const benchmarks::Benchmark& benchmark) {
  return usual_margin(benchmarks::headline_of(benchmark));
}

Yield yield_of(const Projection& projection, const Goal& goal, std::size_t questions) {
  Yield yield{questions};
  double error = 0;  // the standard error that the interval implies
  for (const benchmarks::ExpectedResult& result : projection.results) {
    const stats::Estimate estimate = result.at(static_cast<double>(questions));
    yield.margin = std::max(yield.margin, run::margin_of(estimate));
    error = std::max(error, (estimate.high - estimate.low) / (2 * stats::kZ95));
  }
  const double paired_error = error * std::sqrt(2 * (1 - goal.correlation));
  const double reach = -stats::normal_quantile(risk_of(goal) / 2);
  yield.difference = (reach + stats::normal_quantile(goal.power)) * paired_error;
  yield.power = stats::normal_cdf(goal.amount / paired_error - reach);
  return yield;
}

Plan make_plan(const Projection& projection, const Goal& goal) {
  Plan plan{goal, fewest_questions(projection, goal)};
  const std::size_t available = projection.data.size > 0 ? projection.data.size : SIZE_MAX;
  plan.advised = yield_of(projection, goal, std::min(plan.needed.value_or(kMostPlanned), available));
  plan.enough_data = meets(plan.advised, goal);
  if (plan.enough_data) plan.needed = plan.advised.questions;
  plan.with_checks = size_with_checks(projection, plan);
  return plan;
}

run::UsageRange usage_for(run::Experiment experiment, std::size_t questions,
                          std::span<const data::Item> examples) {
  experiment.until.reset();
  experiment.limit = questions;
  return run::estimate_usage(experiment, questions, examples);
}

run::UsageRange usage_for(const run::Run& pilot, std::size_t questions) {
  const run::Experiment& experiment = pilot.experiment;
  run::Usage usage = run::usage_of(pilot);
  // Imported replies cost this run nothing, so they show no rate.
  if (usage.requests == 0 || std::ranges::any_of(experiment.models, &models::ModelSpec::imported))
    return usage_for(experiment, questions, pilot.items);
  double replies = 0;
  for (const auto& [call, exchange] : pilot.exchanges)
    replies += call.prompt != run::Call::kForced && exchange.reply.status != ReplyStatus::failed ? 1 : 0;
  const double scale = static_cast<double>(questions) * experiment.repeats *
                       static_cast<double>(experiment.models.size() * experiment.prompts.size()) / replies;
  for (std::int64_t* count : {&usage.requests, &usage.input_tokens, &usage.output_tokens})
    *count = std::llround(static_cast<double>(*count) * scale);
  if (usage.usd) *usage.usd *= scale;
  return {usage, usage};
}

}  // namespace demur::report
