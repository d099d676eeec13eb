#include "report/correction/differences.hpp"

#include <algorithm>

#include "report/correction/checks.hpp"

namespace demur::report {
namespace {

void add_shared_replies(SampleBuilder& builder, const CorrectedSide& before, const Checks& ours,
                        const CorrectedSide& after, const Checks& theirs, std::vector<SharedItem> items) {
  const std::size_t our_repeats = before.run.experiment.repeats, their_repeats = after.run.experiment.repeats;
  std::ranges::stable_sort(items, {}, &SharedItem::cluster);
  for (std::size_t at = 0; at < items.size(); ++at) {
    for (std::size_t repeat = 0; repeat < std::min(our_repeats, their_repeats); ++repeat) {
      const std::size_t our = items[at].before * our_repeats + repeat,
                        their = items[at].after * their_repeats + repeat;
      if (!ours.stratum_of[our] || !theirs.stratum_of[their]) continue;
      const data::Item& item = before.run.items[items[at].before];  // so that both have one subset
      builder.add_reply(0, our, item);
      builder.add_reply(1, their, item);
    }
    if (at + 1 == items.size() || items[at + 1].cluster != items[at].cluster) builder.end_question();
  }
}

}  // namespace

std::vector<stats::PairedDifference> corrected_differences(const CorrectedSide& before,
                                                           const CorrectedSide& after,
                                                           const SharedItems& shared,
                                                           std::span<const NamedLevel> wanted) {
  const run::Experiment& experiment = before.run.experiment;
  const benchmarks::Benchmark& benchmark = benchmark_of(experiment);
  const Checks ours = checks_of(before.run, before.result), theirs = checks_of(after.run, after.result);
  SampleBuilder builder(benchmark, {&ours, &theirs});
  add_shared_replies(builder, before, ours, after, theirs, shared.items);
  const stats::TwoPhaseSample sample = builder.sample();
  std::vector<stats::PairedDifference> differences(
      wanted.size(), {.difference = {.reason = "It has no corrected value on one of the sides."}});
  if (sample.questions.empty()) return differences;

  // Every figure before, then after, then their differences.
  const auto count =
      static_cast<std::size_t>(std::ranges::count(before.metrics, false, &benchmarks::Metric::is_extra));
  const std::vector<stats::FigureDraws> all =
      stats::draw_figures(sample, [&](std::span<const stats::Cells> tables) {
        std::vector<double> figures =
            benchmark.correction->figures(builder.counts_of(0, tables), experiment.settings);
        figures.append_range(
            benchmark.correction->figures(builder.counts_of(1, tables), experiment.settings));
        for (std::size_t at = 0; at < count; ++at) figures.push_back(figures[count + at] - figures[at]);
        return figures;
      });
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    const auto figure = static_cast<std::size_t>(
        std::ranges::find(before.metrics, wanted[at].name, &benchmarks::Metric::name) -
        before.metrics.begin());
    if (figure >= count) continue;
    const stats::Estimate &our = before.metrics[figure].estimate, &their = after.metrics[figure].estimate;
    stats::Estimate change = stats::estimate_from(all[2 * count + figure], wanted[at].level);
    if (!our.value || !their.value || !change.value) continue;
    change.at_boundary = our.at_boundary || their.at_boundary;
    const double error = (change.high - change.low) / (2 * stats::reach_of_level(wanted[at].level));
    differences[at] = {all[figure].value, all[count + figure].value, change, error * error};
  }
  return differences;
}

}  // namespace demur::report
