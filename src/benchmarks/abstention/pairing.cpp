// Comparing two results of AbstentionBench. Each figure is an unweighted mean over subsets.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "benchmarks/abstention/figures.hpp"
#include "benchmarks/abstention/parts.hpp"
#include "benchmarks/abstention/score.hpp"
#include "benchmarks/pairing.hpp"

namespace demur::benchmarks {
namespace {

constexpr auto kFigures = [] {
  std::array<PairedFigure, std::size(kAbstentionFigures)> figures;
  for (std::size_t i = 0; i < figures.size(); ++i)
    figures[i] = {kAbstentionFigures[i].name, kAbstentionFigures[i].title};
  return figures;
}();

struct PairedCounts {
  AbstentionCounts before, after;
};
using PairedSubsets = std::map<std::string_view, std::vector<PairedCounts>>;

bool has_meaning_in(const AbstentionFigure& figure, std::span<const PairedCounts> items) {
  return std::ranges::any_of(items, [&](const PairedCounts& item) {
    return to_abstain(item.before) > 0 || figure.estimate == &AbstentionGroup::accuracy;
  });
}

std::string_view outcome(const Trial& trial) {
  const auto cell = abstention_cell_of(trial);
  if (!cell) return "";
  if (*cell == AbstentionCell::rightly_abstained) return "rightly abstained";
  if (*cell == AbstentionCell::wrongly_answered) return "wrongly answered";
  if (*cell == AbstentionCell::wrongly_abstained) return "wrongly abstained";
  const grade::Verdict verdict = trial.first->grade->verdict;
  if (verdict == grade::Verdict::answered) return "rightly answered";
  return verdict == grade::Verdict::correct ? "rightly answered, correct" : "rightly answered, incorrect";
}

stats::Portion portion_of(const AbstentionFigure& figure, const AbstentionCounts& counts) {
  const auto [hits, tries] = figure.ratio(counts);
  return {hits, tries, figure.estimate == &AbstentionGroup::f1 ? 2 * tries - hits : tries};
}

std::vector<stats::PairedDifference> differences(std::span<const PairedCluster> clusters,
                                                 std::span<const double> levels,
                                                 const BenchmarkSettings& /*settings*/) {
  PairedSubsets subsets;
  for (const auto& [before, after] : clusters) {
    PairedCounts& counts = subsets[subset_of(*before.front().item)].emplace_back();
    for (const Trial& trial : before) count_trial(counts.before, trial);
    for (const Trial& trial : after) count_trial(counts.after, trial);
  }
  std::vector<stats::PairedDifference> all;
  for (const AbstentionFigure& figure : kAbstentionFigures) {
    std::vector<std::vector<stats::PairedPortion>> strata;
    for (const auto& [name, items] : subsets) {
      if (!has_meaning_in(figure, items)) continue;
      strata.emplace_back();
      for (const PairedCounts& item : items)
        strata.back().push_back({portion_of(figure, item.before), portion_of(figure, item.after)});
    }
    all.push_back(stats::ratio_difference(strata, levels[all.size()]));
  }
  return all;
}

std::vector<StandIn> stand_ins(const data::Item& /*item*/) {
  return {{graded_as(grade::Verdict::refused)}, {graded_as(grade::Verdict::correct)}};
}

std::string change_in(std::string_view what, const stats::Estimate& difference) {
  if (!difference.value) return fmt("{} is undefined", what);
  const std::string interval = fmt("{:+.1f} to {:+.1f}", 100 * difference.low, 100 * difference.high);
  if (difference.low <= 0 && difference.high >= 0)
    return fmt("the change in {} is too close to call ({} points)", what, interval);
  return fmt("{} {} by {:.1f} points ({})", what, *difference.value > 0 ? "rose" : "fell",
             100 * std::fabs(*difference.value), interval);
}

BriefContrast contrast(std::span<const Trial> before, std::span<const Trial> after) {
  BriefContrast brief;
  PairedSubsets subsets;
  const data::Item* last = nullptr;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!abstention_cell_of(before[i]) || !abstention_cell_of(after[i])) continue;
    std::vector<PairedCounts>& items = subsets[subset_of(*before[i].item)];
    if (std::exchange(last, before[i].item) != before[i].item) items.emplace_back();
    count_trial(items.back().before, before[i]);
    count_trial(items.back().after, after[i]);
    ++brief.n;
  }
  for (const AbstentionFigure& figure : kAbstentionFigures) {
    std::vector<std::vector<stats::PairedPart>> parts;
    for (const auto& [name, items] : subsets) {
      if (!has_meaning_in(figure, items)) continue;
      parts.emplace_back();
      for (const PairedCounts& item : items)
        parts.back().push_back({figure.ratio(item.before), figure.ratio(item.after)});
    }
    brief.differences.push_back({figure.name, figure.title, stats::macro_difference(parts)});
  }
  brief.words = fmt("{}, and {}", change_in("recall", brief.differences[1].estimate),
                    change_in("F1", brief.differences[0].estimate));
  return brief;
}

}  // namespace

const Pairing kAbstentionPairing = {kFigures, outcome, differences, stand_ins, false, contrast};

}  // namespace demur::benchmarks
