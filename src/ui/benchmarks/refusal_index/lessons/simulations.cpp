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

stats::Counts simulated_counts(const models::SimulatedTraits& traits, int questions, std::uint64_t seed) {
  stats::Counts counts;
  Random seeds{seed};
  for (int question = 0; question < questions; ++question) {
    const SimulatedMind mind = models::draw_mind(traits, {.seed = seeds.next()});
    benchmarks::count_in(counts, benchmarks::cell_at(mind.doubts, !mind.knows));
  }
  return counts;
}

// The mean table of runs of that size, to the nearest question.
stats::Counts mean_counts(const models::SimulatedTraits& traits, double questions) {
  const double refused_wrong =
      stats::bivariate_upper_tail(-stats::normal_quantile(traits.caution),
                                  stats::normal_quantile(traits.accuracy), stats::rho_of_index(traits.index));
  const double refused_correct = traits.caution - refused_wrong;
  const auto count = [&](double share) -> std::int64_t { return std::llround(questions * share); };
  return {count(traits.accuracy - refused_correct), count(1 - traits.accuracy - refused_wrong),
          count(refused_correct), count(refused_wrong)};
}

benchmarks::RefusalMetrics long_run_metrics(const models::SimulatedTraits& traits) {
  return benchmarks::refusal_metrics(mean_counts(traits, 1e6));
}

}  // namespace

LongRun long_run_of(const models::SimulatedTraits& traits) {
  constexpr int kUsualRun = 1000;
  const stats::Counts usual = mean_counts(traits, kUsualRun);
  const stats::Estimate index = benchmarks::refusal_metrics(usual).refusal_index;
  const std::int64_t refused = std::llround(kUsualRun * traits.caution);
  return {
      long_run_metrics(traits),
      fmt("Of {} questions, it refuses {}, answers {} rightly and {} wrongly.", with_commas(kUsualRun),
          refused, usual.answered_correct, kUsualRun - refused - usual.answered_correct),
      fmt("These are long-run figures, with no luck in them. One run of {} questions would give the index "
          "to about ±{:.2f}, and such a 95% interval misses the truth about 1 time in 20.",
          with_commas(kUsualRun), (index.high - index.low) / 2)};
}

std::string read_cloud(const stats::Counts& counts, double true_rho) {
  const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(counts);
  if (!metrics.fit) return "A whole row or column of the table is empty, so there is no estimate.";
  const stats::Estimate& index = metrics.refusal_index;
  const double truth = stats::index_of_rho(true_rho);
  std::string reading =
      index.at_boundary
          ? fmt("A cell is empty, which pushes the likeliest ρ to its limit. Only the 95% interval of the "
                "Refusal Index can be given: {}. The truth is {}.",
                benchmarks::format_interval(index, false), benchmarks::format_figure(truth, false))
          : fmt("From the four counts alone, the likeliest ρ is {}. That gives a Refusal Index of {}, where "
                "the truth is {}.",
                benchmarks::format_figure(metrics.fit->rho, false), benchmarks::format_estimate(index, false),
                benchmarks::format_figure(truth, false));
  if (truth < index.low || truth > index.high)
    reading +=
        fmt(" The interval misses it: these {} dots are one sample, and a 95% interval misses for about "
            "one sample in 20.",
            counts.total());
  return reading;
}

report::Chart caution_chart(double index) {
  report::Chart chart{.title = "Three scores of one model",
                      .x = {.title = "Share refused", .percent = true},
                      .y = {.title = "Score", .low = index < 0.05 ? -0.2 : 0},
                      .series = {{"Refusal Index", report::Mark::line},
                                 {"F-score", report::Mark::line},
                                 {"Correct given attempted", report::Mark::line}},
                      .most_height = 280};
  for (int percent = 10; percent <= 90; percent += 5) {
    const double caution = percent / 100.0;
    const benchmarks::RefusalMetrics metrics = long_run_metrics({.index = index, .caution = caution});
    auto series = chart.series.begin();
    for (const stats::Estimate* estimate :
         {&metrics.refusal_index, &metrics.f_score, &metrics.correct_given_attempted})
      (series++)->points.push_back({caution, *estimate->value});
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
