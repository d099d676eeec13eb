#include "report/takeaway.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/compare/choice.hpp"
#include "report/compare/verdicts.hpp"

namespace demur::report {
namespace {

// Where the checks give no headline, as for one pass of logs, a lone result leads with its next figure.
std::size_t figure_to_lead(const Summary& summary) {
  const ResultSummary& first = summary.results.front();
  return summary.results.size() == 1 && first.checked && !first.metrics.front().estimate.is_range
             ? leading_figure(first.metrics)
             : 0;
}

std::string row_name(const Summary& summary, const ResultSummary& result) {
  const auto varies = [&](std::string ResultSummary::* part) {
    return std::ranges::any_of(summary.results,
                               [&](const ResultSummary& other) { return other.*part != result.*part; });
  };
  if (!varies(&ResultSummary::prompt)) return result.model;
  return varies(&ResultSummary::model) ? fmt("{} · {}", result.model, result.prompt) : result.prompt;
}

std::string whole_reading(const Summary& summary) {
  if (summary.verdicts) return summary.verdicts->reading;
  return summary.results.size() > 1 ? "These results could not be compared item by item."
                                    : summary.results.front().reading;
}

// An older link holds each result against the run's first alone, which says little of the ranking.
void lead_with_rank(Takeaway& takeaway, const Summary& summary) {
  if (summary.results.size() < 3 || !summary.verdicts || summary.verdicts->reading.contains(kRanksFirst) ||
      !takeaway.metric.estimate.value)
    return;
  ReadingParts& reading = takeaway.reading;
  reading.grounds = trim(fmt("Each was compared only with {}. {} {}",
                             name_of(summary, summary.results.front()), reading.sentence, reading.grounds));
  reading.sentence =
      read_rank(takeaway.rows.front().name, takeaway.metric) + ", though not every pair was compared.";
}

// Among several results the caution is cut to a line, and its causes join the warnings.
void count_untrusted(Takeaway& takeaway, const Summary& summary) {
  std::vector<std::string> each;
  for (const ResultSummary& result : summary.results)
    if (result.grading && !result.grading->reliable() && !result.checked)
      each.push_back(fmt("{}: {}", name_of(summary, result), caution_of(*result.grading)));
  if (each.empty() || summary.results.size() == 1) return;
  takeaway.reading.caution =
      fmt("Do not quote this yet: the grades of {} results cannot be trusted.",
          each.size() == summary.results.size() ? "these"
                                                : fmt("{} of the {}", each.size(), summary.results.size()));
  takeaway.warnings.push_back({"Why the grades cannot be trusted.", std::move(each)});
}

}  // namespace

ReadingParts parts_of_reading(const std::string& reading) {
  constexpr std::string_view kAsGraded = " As graded: ";
  ReadingParts parts{.sentence = reading};
  if (const std::size_t at = reading.find(kAsGraded);
      at != std::string::npos && reading.starts_with("These grades cannot be trusted"))
    parts = {reading.substr(0, at), reading.substr(at + 1)};
  if (const std::size_t end = parts.sentence.find(". "); end != std::string::npos) {
    parts.grounds = parts.sentence.substr(end + 2);
    parts.sentence.resize(end + 1);
  }
  return parts;
}

Takeaway takeaway_of(const Summary& summary, const benchmarks::Benchmark& benchmark) {
  const std::size_t figure = figure_to_lead(summary);
  const benchmarks::Direction direction = benchmark.pairing->figures.front().direction;
  std::vector<stats::Estimate> estimates;
  estimates.reserve(summary.results.size());
  for (const ResultSummary& result : summary.results) estimates.push_back(result.metrics[figure].estimate);
  const std::vector<std::size_t> ranking = ranking_of(estimates, direction);
  const Summary in_order = ranked(summary, ranking);

  Takeaway takeaway{.reading = parts_of_reading(whole_reading(summary)),
                    .metric = in_order.results.front().metrics[figure],
                    .lower_is_better = direction == benchmarks::Direction::lower_is_better,
                    .simulated = std::ranges::any_of(summary.results, &ResultSummary::simulated),
                    .basis = replace_all(own_basis(summary), kIncompleteNote, ""),  // a warning says that

                    .warnings = merged_warnings(in_order, benchmark),
                    .chart = metric_chart(in_order, figure),
                    .tables = summary_tables(in_order)};
  for (const std::size_t at : ranking) {
    const ResultSummary& result = summary.results[at];
    takeaway.rows.push_back({at, row_name(summary, result), estimates[at], result.n, result.simulated,
                             result.checked.has_value()});
  }
  lead_with_rank(takeaway, summary);
  count_untrusted(takeaway, in_order);
  if (!summary.complete)
    takeaway.warnings.insert(takeaway.warnings.begin(),
                             {.line = std::string(kIncompleteWarning), .is_grave = true});
  if (summary.verdicts) takeaway.differences = verdicts_chart(summary);
  for (benchmarks::FigureTable& table : takeaway.tables)
    if (table.rows[0][0].text == "Figure" && ranking.size() > kMostResultsAcross) table = transposed(table);
  return takeaway;
}

}  // namespace demur::report
