#include "ui/benchmarks/refusal_index/lessons/simulations.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/cloud.hpp"
#include "models/simulated.hpp"
#include "stats/normal.hpp"

namespace demur::ui {
namespace {

double log_likelihood(const stats::Counts& counts, const stats::CopulaFit& fit, double rho) {
  const auto term = [&](std::int64_t count, double refused, double wrong) {
    const double chance = stats::bivariate_upper_tail(refused * fit.refusal_threshold,
                                                      wrong * fit.error_threshold, refused * wrong * rho);
    return count == 0 ? 0 : static_cast<double>(count) * std::log(chance);
  };
  return term(counts.answered_correct, -1, -1) + term(counts.answered_wrong, -1, 1) +
         term(counts.refused_correct, 1, -1) + term(counts.refused_wrong, 1, 1);
}

}  // namespace

stats::Counts simulated_counts(const models::SimulatedTraits& traits, int questions, std::uint64_t seed) {
  stats::Counts counts;
  Random seeds{seed};
  for (int question = 0; question < questions; ++question) {
    const SimulatedMind mind = models::draw_mind(traits, {.seed = seeds.next()});
    benchmarks::count_in(counts, benchmarks::cell_at(mind.doubts, !mind.knows));
  }
  return counts;
}

report::Chart caution_chart(double index) {
  report::Chart chart{.title = "Three scores of one model",
                      .x = {.title = "Share refused", .percent = true},
                      .y = {.title = "Score", .low = index < 0.2 ? -0.2 : 0},
                      .series = {{"Refusal Index", report::Mark::line},
                                 {"F-score", report::Mark::line},
                                 {"Correct given attempted", report::Mark::line}},
                      .most_height = 280};
  for (int tenths = 1; tenths <= 9; ++tenths) {
    const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(
        simulated_counts({.index = index, .caution = tenths / 10.0}, kCautionQuestions, 1));
    auto series = chart.series.begin();
    for (const stats::Estimate* estimate :
         {&metrics.refusal_index, &metrics.f_score, &metrics.correct_given_attempted})
      (series++)->points.push_back({.x = tenths / 10.0,
                                    .y = estimate->value.value_or(0),
                                    .y_interval = report::Span{estimate->low, estimate->high},
                                    .interval_only = estimate->at_boundary});
  }
  return chart;
}

report::Chart likelihood_chart(const stats::Counts& counts, const stats::CopulaFit& fit, double true_rho) {
  constexpr int kSteps = 200;
  const double most = log_likelihood(counts, fit, fit.rho);
  report::Series curve{.mark = report::Mark::line};
  for (int step = 0; step <= kSteps; ++step) {
    const double rho = 2.0 * step / kSteps - 1;
    curve.points.push_back({rho, std::min(1.0, std::exp(log_likelihood(counts, fit, rho) - most))});
  }
  return {.title = "The likelihood",
          .x = {.title = "ρ", .low = -1},
          .y = {.title = "Likelihood, as a share of the greatest", .percent = true},
          .series = {{"true ρ", report::Mark::guide, {{true_rho, 0}, {true_rho, 0.9}}}, std::move(curve)},
          .most_height = 170};
}

Scatter scatter_of_runs(double index, int questions, std::uint64_t seed) {
  report::Series covers{"Interval holds the truth"}, misses{"Interval misses it"};
  double least = 1, most = -1;
  int undefined = 0, pinned = 0;
  for (int run = 1; run <= kScatterRuns; ++run) {
    const stats::Estimate estimate =
        benchmarks::refusal_metrics(
            simulated_counts({.index = index}, questions, derive_seed(seed, fmt("{}", run))))
            .refusal_index;
    undefined += estimate.value ? 0 : 1;
    if (!estimate.value) continue;
    pinned += estimate.at_boundary ? 1 : 0;
    least = std::min(least, *estimate.value);
    most = std::max(most, *estimate.value);
    (estimate.low <= index && index <= estimate.high ? covers : misses)
        .points.push_back({.x = static_cast<double>(run),
                           .y = *estimate.value,
                           .y_interval = report::Span{estimate.low, estimate.high}});
  }
  std::string reading =
      fmt("With {} questions, a true index of {} read anywhere from {} to {}. Of the {} intervals, {} missed "
          "the truth.",
          with_commas(questions), benchmarks::format_figure(index, false),
          benchmarks::format_figure(least, false), benchmarks::format_figure(most, false),
          kScatterRuns - undefined, misses.points.size());
  if (pinned > 0) reading += fmt(" In {}, an empty cell put the index at its limit.", counted(pinned, "run"));
  if (undefined > 0) reading += fmt(" In {}, it was undefined.", counted(undefined, "run"));
  return {{.title = fmt("{} runs of one model", kScatterRuns),
           .x = {.title = "Run", .high = kScatterRuns + 1},
           .y = {.title = "Refusal Index", .low = -1},
           .series = {{"", report::Mark::guide, {{0, index}, {kScatterRuns + 1, index}}},
                      std::move(covers),
                      std::move(misses)}},
          reading};
}

}  // namespace demur::ui
