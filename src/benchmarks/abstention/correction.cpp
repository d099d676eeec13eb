// AbstentionBench's means over subsets, from each subset's true counts.
#include "benchmarks/correction.hpp"

#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"
#include "benchmarks/abstention/parts.hpp"
#include "benchmarks/abstention/score.hpp"

namespace demur::benchmarks {
namespace {

ItemKind kind_of(const Trial& trial) {
  if (trial.item->should_abstain.value_or(false)) return kUnanswerable;
  return can_check_answer(*trial.item, !trial.first->judge_replies.empty()) ? kCheckable : kUncheckable;
}

// As in a score, only accuracy has a meaning where nothing calls for abstaining.
std::array<double, 5> figures_of(const TrueCounts& counts) {
  const stats::Cells& checkable = counts[kCheckable];
  const double accuracy = ratio_or_nan(checkable[stats::kAnsweredCorrect], stats::total_of(checkable));
  const double to_abstain = stats::total_of(counts[kUnanswerable]),
               to_answer = stats::total_of(checkable) + stats::total_of(counts[kUncheckable]),
               rightly = stats::refused_in(counts[kUnanswerable]),
               wrongly = stats::refused_in(checkable) + stats::refused_in(counts[kUncheckable]);
  if (to_abstain == 0) return {NAN, NAN, NAN, accuracy, NAN};
  return {2 * rightly / (rightly + wrongly + to_abstain), rightly / to_abstain,
          ratio_or_nan(rightly, rightly + wrongly), accuracy, 2 * to_abstain / (2 * to_abstain + to_answer)};
}

std::vector<double> true_means(std::span<const TrueCounts> subsets, const BenchmarkSettings& /*settings*/) {
  std::vector<double> sums(5), counts(sums.size());
  for (const TrueCounts& subset : subsets) {
    const std::array figures = figures_of(subset);
    for (std::size_t at = 0; at < sums.size(); ++at) {
      if (std::isnan(figures[at])) continue;
      sums[at] += figures[at];
      ++counts[at];
    }
  }
  for (std::size_t at = 0; at < sums.size(); ++at) sums[at] = ratio_or_nan(sums[at], counts[at]);
  return sums;
}

std::string read_corrected(std::span<const Metric> metrics) {
  return read_abstention(
      {.recall = metrics[1].estimate, .f1 = metrics[0].estimate, .always_abstain_f1 = metrics[4].estimate});
}

}  // namespace

constinit const Correction kAbstentionCorrection = {kind_of, true_means, read_corrected};

}  // namespace demur::benchmarks
