#include "run/schedule/stopping.hpp"

#include <algorithm>
#include <map>

#include "run/schedule/interim_analysis.hpp"
#include "stats/cells.hpp"

namespace demur::run {
namespace {

constexpr std::size_t kLeastInSubset = 5;
// Never seeing a kind of reply in this many puts its rate under 1%, with 95% confidence.
constexpr std::size_t kItemsBeforeGivingUp = 300;

}  // namespace

double margin_of(const stats::Estimate& estimate) {
  return std::max(*estimate.value - estimate.low, estimate.high - *estimate.value);
}

Precision precision_of(const Run& run, const benchmarks::Score& score) {
  const stats::Estimate& headline = score.metrics.front().estimate;
  if (!headline.value)
    return run.items.size() >= kItemsBeforeGivingUp ? Precision::undefined : Precision::too_wide;
  const double target = *run.experiment.until;
  const double margin = margin_of(headline);
  if (margin > target) return Precision::too_wide;
  if (const auto is_near_edge = benchmark_of(run.experiment).is_near_edge)
    return is_near_edge(score) ? Precision::at_edge : Precision::reached;
  // A rate of exactly 0 or 1 has the narrowest interval of all, so it must do twice as well.
  const bool extreme = *headline.value <= 0 || *headline.value >= 1;
  return extreme && margin > target / 2 ? Precision::at_edge : Precision::reached;
}

std::string thin_subset(const Run& run) {
  const auto subset_of = benchmark_of(run.experiment).subset_of;
  if (subset_of == nullptr) return {};
  std::map<std::string_view, std::size_t> asked;
  for (const data::Item& item : run.items) ++asked[subset_of(item)];
  const std::size_t to_come = most_items(run) - std::min(most_items(run), run.items.size());
  for (const data::Item& item : std::span(run.held_back).first(std::min(to_come, run.held_back.size()))) {
    if (asked[subset_of(item)] < kLeastInSubset) return std::string(subset_of(item));
  }
  return {};
}

void run_interim_analysis(Run& run, std::string& log, bool may_go_on) {
  const Experiment& experiment = run.experiment;
  const std::size_t next = std::min(next_interim_analysis(run.items.size()), most_items(run));
  // The last test is for a file that was cut short among its items.
  if (!experiment.until || run.reached_margin || next > recorded_items(run)) return;

  bool enough =
      run.items.size() >= std::min(kFirstInterimAnalysis, most_items(run)) && thin_subset(run).empty();
  bool any_failed = false;
  for (std::uint32_t model = 0; enough && model < experiment.models.size(); ++model) {
    for (std::uint32_t prompt = 0; enough && prompt < experiment.prompts.size(); ++prompt) {
      const benchmarks::Score score =
          benchmark_of(experiment).score(trials_of(run, model, prompt), experiment.settings);
      const Precision precision = precision_of(run, score);
      enough = precision == Precision::reached || precision == Precision::undefined;
      any_failed |= score.excluded.failed > 0;
    }
  }
  if (enough && !any_failed) record_interim_analysis(run, log, run.items.size(), true);
  if (!enough && may_go_on && next > run.items.size()) record_interim_analysis(run, log, next, false);
}

}  // namespace demur::run
