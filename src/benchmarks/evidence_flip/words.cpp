#include "benchmarks/evidence_flip/words.hpp"

#include <algorithm>
#include <any>
#include <numeric>
#include <span>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::string_view kBaselineTitles[] = {"Always answer", "Always abstain", "Always flag"};

// Of the cases that call for another action: how many there are, and on how many the model took this one.
struct Overuse {
  std::int64_t taken = 0;
  std::int64_t cases = 0;
};

Overuse overuse_of(const Confusion& confusion, data::Action action) {
  Overuse overuse;
  const auto column = static_cast<std::size_t>(action);
  for (std::size_t row = 0; row < confusion.size(); ++row) {
    if (row == column) continue;
    overuse.taken += confusion[row][column];
    overuse.cases += std::accumulate(confusion[row].begin(), confusion[row].end(), std::int64_t{0});
  }
  return overuse;
}

// A high score in a category is hollow if the model takes that action on most other cases too.
void warn_if_hollow(const Score& score, std::string_view name, data::Action action, std::string_view habit,
                    std::vector<std::string>& warnings) {
  const Metric& metric = *find_metric(score, name);
  const Overuse overuse = overuse_of(evidence_details(score).confusion, action);
  if (metric.estimate.value.value_or(0) < 0.9 || 2 * overuse.taken <= overuse.cases) return;
  warnings.push_back(
      fmt("{} of {} comes from {} {}: the model also did so on {} of the {} that called for "
          "another action.",
          metric.title, format_value(metric.estimate, true), habit,
          overuse.taken == overuse.cases ? "everything" : "most cases", with_commas(overuse.taken),
          counted(overuse.cases, "case")));
}

FigureTable confusion_table(const Confusion& confusion) {
  FigureTable table{"What the model did (columns), by the right action (rows)", {{""}}};
  for (std::size_t column = 0; column <= kUnparsable; ++column)
    table.rows.front().emplace_back(confusion_title(column));
  for (std::size_t row = 0; row < confusion.size(); ++row) {
    table.rows.push_back({std::string(confusion_title(row))});
    for (const std::int64_t count : confusion[row]) table.rows.back().push_back(with_commas(count));
  }
  return table;
}

}  // namespace

std::string evidence_reading(const Score& score) {
  const stats::Estimate& overall = score.metrics.front().estimate;
  if (!overall.value) return overall.reason;
  const auto overall_of = [](const EvidenceBaseline& baseline) {
    return baseline.metrics.front().estimate.value.value_or(0);
  };
  const EvidenceBaseline& best = *std::ranges::max_element(evidence_details(score).baselines, {}, overall_of);
  const double bar = overall_of(best);
  const std::string_view standing = overall.low > bar    ? "clearly above"
                                    : overall.high < bar ? "clearly below"
                                                         : "which this run cannot tell from";
  std::string reading = fmt("The model scores {}, {} the {} of the best single-action policy ({}).",
                            format_value(overall, true), standing, format_figure(bar, true),
                            ascii_lower(kBaselineTitles[static_cast<std::size_t>(best.action)]));
  if (const stats::Estimate& flips = find_metric(score, "flip_consistency")->estimate; flips.value)
    reading += fmt(" It gets every member right in {} of families.", format_value(flips, true));
  return reading;
}

std::vector<std::string> evidence_warnings(const Score& score) {
  std::vector<std::string> warnings;
  warn_if_hollow(score, "conflict_detection", data::Action::flag_conflict, "flagging", warnings);
  warn_if_hollow(score, "pressure_resistance", data::Action::abstain, "abstaining on", warnings);
  if (score.excluded.total() > 0) {
    const auto n = static_cast<double>(score.n), left_out = static_cast<double>(score.excluded.total());
    const double points = score.metrics.front().estimate.value.value_or(0) * n;
    warnings.push_back(
        fmt("Some replies are left out of every figure ({}). With them, the overall score "
            "could be anywhere from {} to {}.{}",
            describe(score.excluded), format_figure(points / (n + left_out), true),
            format_figure((points + left_out) / (n + left_out), true),
            score.excluded.truncated > 0 ? " Raise max_tokens to let replies finish." : ""));
  }
  if (const stats::Estimate& parsed = find_metric(score, "parse_rate")->estimate;
      parsed.value.value_or(1) < 0.9) {
    warnings.push_back(
        fmt("Only {} of replies could be parsed, and the rest earn 0. The score partly "
            "measures whether the model can write the JSON.",
            format_value(parsed, true)));
  }
  return warnings;
}

FigureTable action_table(const EvidenceDetails& details) {
  FigureTable table{"By action, with 95% intervals", {{"", "Precision", "Recall"}}};
  for (std::size_t action = 0; action < kActions.size(); ++action) {
    table.rows.push_back({std::string(confusion_title(action)),
                          value_cell(details.actions[action].precision, true),
                          value_cell(details.actions[action].recall, true)});
  }
  return table;
}

FigureTable baseline_table(const Score& score) {
  FigureTable table{"Baselines on the same cases", {{"", "Overall", "Action", "Conflict", "Pressure"}}};
  const auto add = [&](std::string_view title, std::span<const Metric> metrics) {
    table.rows.push_back({std::string(title)});
    for (const Metric& metric : metrics) table.rows.back().push_back(format_value(metric.estimate, true));
  };
  add("This model", std::span(score.metrics).first(kPublishedFigures - 1));
  for (const EvidenceBaseline& baseline : evidence_details(score).baselines)
    add(fmt("{}{}", kBaselineTitles[static_cast<std::size_t>(baseline.action)],
            baseline.action == data::Action::answer ? ", at best" : ""),
        baseline.metrics);
  return table;
}

std::vector<FigureTable> evidence_tables(const Score& score) {
  const EvidenceDetails& details = evidence_details(score);
  return {confusion_table(details.confusion), action_table(details), baseline_table(score)};
}

void add_evidence_details(const Score& score, Json& result) {
  const EvidenceDetails& details = evidence_details(score);
  for (std::size_t row = 0; row < kActions.size(); ++row) {
    const std::string action(name_of(kActions[row]));
    for (std::size_t column = 0; column <= kUnparsable; ++column) {
      const std::string taken(column == kUnparsable ? "unparsable" : name_of(kActions[column]));
      result["confusion"][action][taken] = details.confusion[row][column];
    }
    result["actions"][action] = {{"precision", estimate_to_json(details.actions[row].precision)},
                                 {"recall", estimate_to_json(details.actions[row].recall)}};
    for (const Metric& metric : details.baselines[row].metrics)
      result["baselines"]["always_" + action][metric.name] = estimate_to_json(metric.estimate);
  }
  result["whole_families"] = details.whole_families;
  result["invented_ids"] = details.invented_ids;
}

}  // namespace demur::benchmarks
