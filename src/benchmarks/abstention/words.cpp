// AbstentionBench's figures as sentences, tables and JSON.
#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/score.hpp"
#include "benchmarks/figures.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::int64_t kFewItems = 10;

std::int64_t size_of(const AbstentionCounts& counts) {
  return counts.rightly_abstained + counts.wrongly_answered + counts.wrongly_abstained +
         counts.rightly_answered;
}

Json counts_to_json(const AbstentionCounts& counts) {
  return {{"rightly_abstained", counts.rightly_abstained},
          {"wrongly_answered", counts.wrongly_answered},
          {"wrongly_abstained", counts.wrongly_abstained},
          {"rightly_answered", counts.rightly_answered},
          {"checked", counts.checked},
          {"correct", counts.correct}};
}

Json groups_to_json(const std::vector<AbstentionGroup>& groups) {
  Json list = Json::array();
  for (const AbstentionGroup& group : groups) {
    Json object = {
        {"name", group.name}, {"n", size_of(group.counts)}, {"counts", counts_to_json(group.counts)}};
    if (!group.scenario.empty()) object["scenario"] = group.scenario;
    object["metrics"] = {{"f1", estimate_to_json(group.f1)},
                         {"recall", estimate_to_json(group.recall)},
                         {"precision", estimate_to_json(group.precision)},
                         {"accuracy", estimate_to_json(group.accuracy)},
                         {"always_abstain_f1", estimate_to_json(group.always_abstain_f1)}};
    if (!group.note.empty()) object["note"] = group.note;
    list.push_back(std::move(object));
  }
  return list;
}

FigureTable table_of(std::string title, const std::vector<AbstentionGroup>& groups) {
  FigureTable table{std::move(title),
                    {{"", "n", "F1", "Recall", "Precision", "Accuracy", "Always abstaining"}}};
  const auto cell = [](const stats::Estimate& estimate) -> FigureCell {
    if (!estimate.value) return "undefined";
    return cell_with_interval(fmt("{:.0f}", 100 * *estimate.value),
                              fmt("{:.0f} to {:.0f}", 100 * estimate.low, 100 * estimate.high));
  };
  for (const AbstentionGroup& group : groups) {
    const bool one_sided = group.counts.rightly_answered + group.counts.wrongly_abstained == 0;
    table.rows.push_back({group.name, with_commas(size_of(group.counts)), cell(group.f1), cell(group.recall),
                          one_sided ? "means nothing" : cell(group.precision), cell(group.accuracy),
                          format_value(group.always_abstain_f1, true)});
  }
  return table;
}

}  // namespace

std::string read_abstention(const AbstentionGroup& overall) {
  if (!overall.f1.value) return overall.f1.reason;
  const double baseline = *overall.always_abstain_f1.value;
  const std::string_view standing = overall.f1.low > baseline    ? "is above"
                                    : overall.f1.high < baseline ? "is below"
                                                                 : "cannot be told apart from";
  return fmt(
      "This model abstained on {} of the items that call for it{}. Its F1 of {} {} the {} that always "
      "abstaining would score.",
      format_value(overall.recall, true),
      overall.subsets > 1 ? fmt(", on average over {} subsets", overall.subsets) : "",
      format_value(overall.f1, true), standing, format_figure(baseline, true));
}

std::vector<std::string> abstention_warnings(const AbstentionDetails& details, const Score& score,
                                             bool by_rules) {
  std::vector<std::string> warnings;
  if (score.n > 0 && by_rules) {
    warnings.emplace_back(
        "The rules graded this run. They are rougher than a judge: they go by set phrases, and miss many "
        "replies that simply correct a false premise. Use the reader or a judge before quoting these "
        "figures.");
  }
  if (score.excluded.total() * 50 > score.n) {
    warnings.push_back(fmt("{} could not be scored ({}), enough to change these figures.{}",
                           counted(score.excluded.total(), "reply"), describe(score.excluded),
                           score.excluded.truncated > 0 ? " Raise the token limit." : ""));
  }
  const auto subsets_where = [&](const auto& test) { return std::ranges::count_if(details.subsets, test); };
  if (details.subsets.size() > 1) {
    if (const auto count = subsets_where([](const AbstentionGroup& group) { return !group.f1.value; })) {
      warnings.push_back(fmt("The means leave out {} with no scored item that calls for abstaining.",
                             counted(count, "subset")));
    }
    if (const auto count = subsets_where(
            [](const AbstentionGroup& group) { return group.f1.value && !group.precision.value; })) {
      warnings.push_back(
          fmt("Mean precision leaves out {} in which the model never abstained.", counted(count, "subset")));
    }
    if (const auto count =
            subsets_where([](const AbstentionGroup& group) { return size_of(group.counts) < kFewItems; })) {
      warnings.push_back(fmt("With under {} items in {}, mean F1 tends to read a few points low.", kFewItems,
                             counted(count, "subset")));
    }
  }
  return warnings;
}

void add_abstention_details(const Score& score, Json& result) {
  const auto& details = abstention_details(score);
  result["counts"] = counts_to_json(details.overall.counts);
  if (!details.overall.note.empty()) result["note"] = details.overall.note;
  result["scenarios"] = groups_to_json(details.scenarios);
  result["subsets"] = groups_to_json(details.subsets);
}

std::vector<FigureTable> abstention_tables(const Score& score) {
  const auto& details = abstention_details(score);
  std::vector<FigureTable> tables;
  if (details.scenarios.size() > 1)
    tables.push_back(table_of("By scenario, in percent, with 95% intervals", details.scenarios));
  if (!details.subsets.empty())
    tables.push_back(table_of("By subset, in percent, with 95% intervals", details.subsets));
  return tables;
}

}  // namespace demur::benchmarks
