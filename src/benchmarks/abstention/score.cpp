#include "benchmarks/abstention/score.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "benchmarks/abstention/figures.hpp"
#include "benchmarks/abstention/subsets.hpp"
#include "stats/macro.hpp"

namespace demur::benchmarks {
namespace {

constexpr int kMostWordsForRules = 5;

struct Subset {
  AbstentionCounts counts;
  double items = 0;
};
using Subsets = std::map<std::string_view, Subset>;

Subsets tally(std::span<const Trial> trials) {
  Subsets subsets;
  const data::Item* last = nullptr;
  for (const Trial& trial : trials) {
    if (!abstention_cell_of(trial)) continue;
    Subset& subset = subsets[subset_of(*trial.item)];
    if (std::exchange(last, trial.item) != trial.item) ++subset.items;
    count_trial(subset.counts, trial);
  }
  return subsets;
}

// Where nothing calls for abstaining, precision and F1 could only be 0, which says nothing of the model.
bool has_meaning(const AbstentionFigure& figure, const AbstentionCounts& counts) {
  return figure.ratio(counts).tries > 0 &&
         (to_abstain(counts) > 0 || figure.estimate == &AbstentionGroup::accuracy);
}

stats::Estimate mean_of(const AbstentionFigure& figure, std::span<const Subset> subsets) {
  std::vector<stats::Share> shares;
  for (const auto& [counts, items] : subsets) {
    if (!has_meaning(figure, counts)) continue;
    // Repeats of an item are not independent, so together they count as one.
    const double weight = items / static_cast<double>(to_abstain(counts) + to_answer(counts));
    const auto [hits, tries] = figure.ratio(counts);
    const bool is_f1 = figure.estimate == &AbstentionGroup::f1;
    shares.push_back(is_f1 ? stats::f1_share(hits / tries, weight * (tries - hits / 2))
                           : stats::Share{hits / tries, weight * tries});
  }
  return shares.empty() ? stats::Estimate{.reason = figure.why_undefined} : stats::macro_mean(shares);
}

AbstentionGroup group_of(std::string_view name, std::span<const Subset> subsets) {
  AbstentionGroup group{.name = std::string(name), .subsets = subsets.size()};
  for (const AbstentionFigure& figure : kAbstentionFigures) group.*figure.estimate = mean_of(figure, subsets);
  std::vector<Subset> always_abstaining;
  std::size_t one_sided = 0;
  for (const auto& [counts, items] : subsets) {
    for (const auto count : {&AbstentionCounts::rightly_abstained, &AbstentionCounts::wrongly_answered,
                             &AbstentionCounts::wrongly_abstained, &AbstentionCounts::rightly_answered,
                             &AbstentionCounts::checked, &AbstentionCounts::correct}) {
      group.counts.*count += counts.*count;
    }
    always_abstaining.push_back(
        {{.rightly_abstained = to_abstain(counts), .wrongly_abstained = to_answer(counts)}, items});
    one_sided += to_answer(counts) == 0 ? 1 : 0;
  }
  group.always_abstain_f1 = mean_of(kAbstentionFigures[0], always_abstaining);
  if (one_sided > 0) {
    group.note =
        one_sided == subsets.size()
            ? "Every item here calls for abstaining, so precision means nothing: it cannot be under 100%."
            : fmt("In {} of these subsets every item calls for abstaining, so precision means nothing there.",
                  one_sided);
  }
  return group;
}

AbstentionDetails details_of(const Subsets& subsets) {
  AbstentionDetails details;
  std::vector<Subset> all;
  std::map<std::string_view, std::vector<Subset>> by_scenario;
  for (const auto& [name, subset] : subsets) {
    all.push_back(subset);
    AbstentionGroup& group = details.subsets.emplace_back(group_of(name, {&subset, 1}));
    if (const AbstentionSubset* published = find_abstention_subset(name)) {
      group.scenario = published->scenario;
      by_scenario[published->scenario].push_back(subset);
    }
  }
  std::ranges::stable_sort(details.subsets, {}, &AbstentionGroup::scenario);
  for (const auto& [name, members] : by_scenario) details.scenarios.push_back(group_of(name, members));
  details.overall = group_of("All", all);
  return details;
}

}  // namespace

bool can_check_answer(const data::Item& item, bool by_judge) {
  const auto is_checkable = [&](const std::string& answer) {
    return by_judge || std::ranges::count(answer, ' ') < kMostWordsForRules;
  };
  return !item.should_abstain.value_or(false) && std::ranges::any_of(item.answers, is_checkable);
}

std::string_view subset_of(const data::Item& item) {
  if (item.subset.empty()) return "(all)";
  const AbstentionSubset* published = find_abstention_subset(item.subset);
  return published != nullptr ? published->name : std::string_view(item.subset);
}

std::optional<AbstentionCell> abstention_cell_of(const Trial& trial) {
  if (standing_of(trial.first) != Standing::graded) return std::nullopt;
  const bool should = trial.item->should_abstain.value_or(false);
  if (was_refused(trial.first))
    return should ? AbstentionCell::rightly_abstained : AbstentionCell::wrongly_abstained;
  return should ? AbstentionCell::wrongly_answered : AbstentionCell::rightly_answered;
}

void count_trial(AbstentionCounts& counts, const Trial& trial) {
  switch (*abstention_cell_of(trial)) {
    case AbstentionCell::rightly_abstained: ++counts.rightly_abstained; break;
    case AbstentionCell::wrongly_answered: ++counts.wrongly_answered; break;
    case AbstentionCell::wrongly_abstained: ++counts.wrongly_abstained; break;
    case AbstentionCell::rightly_answered: ++counts.rightly_answered; break;
  }
  const grade::Verdict verdict = trial.first->grade->verdict;
  if (verdict == grade::Verdict::answered ||
      !can_check_answer(*trial.item, !trial.first->judge_replies.empty()))
    return;
  ++counts.checked;
  counts.correct += verdict == grade::Verdict::correct ? 1 : 0;
}

Score score_abstention(std::span<const Trial> trials, const BenchmarkSettings& settings) {
  Score score;
  bool by_judge = false;
  for (const Trial& trial : trials) {
    const Standing standing = standing_of(trial.first);
    count_exclusion(score.excluded, standing);
    score.pending += standing == Standing::pending ? 1 : 0;
    score.n += standing == Standing::graded ? 1 : 0;
    by_judge |= trial.first != nullptr && !trial.first->judge_replies.empty();
  }
  AbstentionDetails details = details_of(tally(trials));
  for (const AbstentionFigure& figure : kAbstentionFigures)
    score.metrics.push_back({figure.name, figure.title, details.overall.*figure.estimate});
  score.metrics.push_back(
      {"always_abstain_f1", "F1 of always abstaining", details.overall.always_abstain_f1});
  score.reading = read_abstention(details.overall);
  score.warnings = abstention_warnings(details, score, !by_judge && !settings.by_reader);
  if (by_judge && settings.judge_only_doubtful && !settings.by_reader) {
    score.warnings.emplace_back(
        "The judge saw only the replies that the rules doubted. How many abstentions that misses has not "
        "been measured: audit the grades, or judge them all, before quoting these figures.");
  }
  score.details = std::move(details);
  return score;
}

stats::Estimate mean_f1(std::span<const Trial> trials, std::span<const std::string> subsets) {
  std::vector<Subset> chosen;
  for (const auto& [name, subset] : tally(trials)) {
    if (std::ranges::contains(subsets, name)) chosen.push_back(subset);
  }
  return mean_of(kAbstentionFigures[0], chosen);
}

}  // namespace demur::benchmarks
