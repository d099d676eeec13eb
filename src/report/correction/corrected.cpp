#include "report/correction/corrected.hpp"

#include <algorithm>
#include <cmath>

#include "benchmarks/second_pass.hpp"
#include "run/graders.hpp"

namespace demur::report {
namespace {

std::vector<stats::FigureDraws> draws_for(const run::Run& run, const Checks& checks, stats::Errors errors) {
  const run::Experiment& experiment = run.experiment;
  SampleBuilder builder(benchmark_of(experiment), {&checks});
  for (std::size_t trial = 0; trial < checks.stratum_of.size(); ++trial) {
    if (checks.stratum_of[trial]) builder.add_reply(0, trial, run.items[trial / experiment.repeats]);
    if ((trial + 1) % experiment.repeats == 0) builder.end_question();
  }
  const auto figures = [&](std::span<const stats::Cells> tables) {
    return benchmark_of(experiment).correction->figures(builder.counts_of(0, tables), experiment.settings);
  };
  return stats::draw_figures(builder.sample(), figures, errors);
}

stats::Estimate corrected_estimate(const benchmarks::Metric& raw, const stats::FigureDraws& draws) {
  stats::Estimate estimate = stats::estimate_from(draws);
  if (!estimate.value) {
    const bool has_reason = !raw.estimate.value && !raw.estimate.is_range;
    estimate.reason =
        has_reason ? raw.estimate.reason : "The checks found none of the replies that it needs.";
  } else if (raw.is_correlation && std::abs(*estimate.value) == 1) {
    estimate.at_boundary = true;
    estimate.reason =
        "The checks found no reply for one cell of the table. Quote the interval, and check more.";
  }
  return estimate;
}

// As in the score, repeated refusals may leave the headline only a range.
void allow_for_repeated_refusals(const run::Run& run, run::ResultKey result, const Checks& checks,
                                 const stats::Estimate& raw, stats::Estimate& headline) {
  std::optional<stats::Estimate> range;
  if (checks.refused_again > 0) {
    const Checks otherwise = checks_of(run, result, RepeatedRefusal::right);
    range = benchmarks::range_if_decided(
        headline, stats::estimate_from(draws_for(run, otherwise, stats::Errors::both).front()),
        checks.refused_again, checks.refusals);
  }
  if (range || raw.is_range) headline = range.value_or(raw);
}

void split_variance(const run::Run& run, const Checks& checks, Corrected& corrected) {
  const std::size_t lead = leading_figure(corrected.metrics);
  const auto squared_margin = [](const stats::Estimate& estimate) {
    return std::pow((estimate.high - estimate.low) / 2, 2);
  };
  const double between =
      squared_margin(stats::estimate_from(draws_for(run, checks, stats::Errors::sampling_only)[lead]));
  const double within = std::max(0.0, squared_margin(corrected.metrics[lead].estimate) - between) *
                        static_cast<double>(checks.checked) / static_cast<double>(corrected.n);
  corrected.least_margin = std::sqrt(between + within);
  corrected.unexplained = within > 0 ? within / (between + within) : 0;
}

}  // namespace

std::optional<Corrected> correct_result(const run::Run& run, run::ResultKey result,
                                        const benchmarks::Score& score) {
  const Checks checks = checks_of(run, result);
  if (checks.checked < least_checks(checks)) return std::nullopt;
  const benchmarks::Benchmark& benchmark = benchmark_of(run.experiment);
  Corrected corrected{
      .checked = {checks.checked, checkers_of(run, checks)},
      .overturned = checks.overturned,
      .n = std::ranges::count_if(checks.stratum_of, [](const auto& stratum) { return stratum.has_value(); }),
      .metrics = score.metrics,
      .warnings = warnings_on(checks)};
  const std::vector<stats::FigureDraws> draws = draws_for(run, checks, stats::Errors::both);
  for (std::size_t at = 0; at < draws.size(); ++at) {
    benchmarks::Metric& metric = corrected.metrics[at];
    if (checks.knows_guesses || !std::ranges::contains(benchmark.correction->needing_guesses, metric.name)) {
      metric.estimate = corrected_estimate(metric, draws[at]);
    } else {
      metric.estimate = {.reason = checks.refusals == 0 ? "It needs refusals, and the checks found none."
                                                        : "It needs a checked guess behind each refusal."};
    }
  }
  for (benchmarks::Metric& extra : std::span(corrected.metrics).subspan(draws.size()))
    extra.estimate = {.reason = "The checks do not correct it. See it as graded."};
  allow_for_repeated_refusals(run, result, checks, score.metrics.front().estimate,
                              corrected.metrics.front().estimate);
  split_variance(run, checks, corrected);
  corrected.guesses_wanted = std::ranges::count_if(run::sample_of(run, result), [&](const run::Call& call) {
    return !run.exchanges.contains(guess_of(call)) && run::is_refusal_by_check(run, call);
  });
  corrected.reading = read_corrected(benchmark, corrected);
  return corrected;
}

std::size_t leading_figure(std::span<const benchmarks::Metric> metrics) {
  const auto found = std::ranges::find_if(
      metrics, [](const benchmarks::Metric& each) { return each.estimate.value.has_value(); });
  return found == metrics.end() ? 0 : static_cast<std::size_t>(found - metrics.begin());
}

}  // namespace demur::report
