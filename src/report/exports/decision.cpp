#include "report/exports/decision.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "report/compare/choice.hpp"
#include "report/compare/findings.hpp"
#include "report/exports/failures.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostCompared = 40;  // the work grows with the square

void add_distinct(std::vector<std::string>& all, const std::string& one) {
  if (!std::ranges::contains(all, one)) all.push_back(one);
}

Summary merged(std::span<const Summary> summaries) {
  Summary whole{.complete = std::ranges::all_of(summaries, &Summary::complete)};
  std::vector<std::string> titles, graders;
  for (const Summary& each : summaries) {
    add_distinct(titles, each.title);
    add_distinct(graders, each.grader);
    whole.results.append_range(each.results);
  }
  whole.title = listed(titles);
  whole.grader = listed(graders);
  align_metrics(whole.results);
  return whole;
}

std::size_t position_of(const Summary& summary, const std::string& name) {
  std::vector<std::string> names;
  for (const benchmarks::Metric& metric : summary.results.front().metrics) names.push_back(metric.name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw Error{"", fmt("the report has no figure \"{}\"", shorten(name, 60)), suggest_name(name, names)};
  return static_cast<std::size_t>(found - names.begin());
}

Summary with_figures(Summary summary, std::span<const std::string> names) {
  std::vector<std::size_t> positions;
  for (const std::string& name : names) positions.push_back(position_of(summary, name));
  for (ResultSummary& result : summary.results) {
    for (std::vector<benchmarks::Metric>* metrics : {&result.metrics, &result.as_graded}) {
      const std::vector<benchmarks::Metric> all = std::exchange(*metrics, {});
      for (const std::size_t at : all.empty() ? std::span<std::size_t>() : positions)
        metrics->push_back(all[at]);
    }
  }
  return summary;
}

Summary with_headline(const Summary& summary, const std::string& headline) {
  std::vector names = {headline};
  for (const benchmarks::Metric& metric : summary.results.front().metrics) add_distinct(names, metric.name);
  return with_figures(summary, names);
}

Finding figures_finding(const Summary& summary, std::span<const std::string> columns) {
  Finding finding{.title = "The figures",
                  .basis = own_basis(summary),
                  .simulated = std::ranges::any_of(summary.results, &ResultSummary::simulated),
                  .tables = summary_tables(columns.empty() ? summary : with_figures(summary, columns))};
  if (summary.results.size() > 1) finding.warnings = warnings_in(summary);
  if (!columns.empty()) finding.tables.front().title = "The chosen figures, with their 95% intervals";
  for (benchmarks::FigureTable& table : finding.tables)
    if (table.rows[0][0].text == "Figure" &&
        (summary.results.size() > kMostResultsAcross || !columns.empty()))
      table = transposed(table);
  return finding;
}

Chart ranked_chart(const Summary& summary, std::span<const Contender> all,
                   const benchmarks::PairedFigure& figure) {
  Chart chart =
      metric_chart(ranked(summary, ranking_by(all, figure)), position_of(summary, std::string(figure.name)));
  chart.caption =
      fmt("The {} is first. {}",
          figure.direction == benchmarks::Direction::lower_is_better ? "lowest" : "highest", chart.caption);
  return chart;
}

std::string paired_basis(const Comparison& comparison) {
  const auto [least, most] = std::ranges::minmax_element(comparison.pairs, {}, &ComparedPair::n);
  const std::size_t count = comparison.pairs.size() * comparison.pairs.front().differences.size();
  return fmt("Verdicts are paired, on the {}{} replies scored on both sides, and {}.", with_commas(least->n),
             least->n < most->n ? " to " + with_commas(most->n) : "",
             count == 1   ? "have 95% confidence"
             : count == 2 ? "both hold together with 95% confidence"
                          : fmt("all {} hold together with 95% confidence",
                                with_commas(static_cast<std::int64_t>(count))));
}

// "On “Accuracy”, against a, 2 are better, 1 is worse and 4 are too close to call."
std::string read_baseline(const Comparison& rivals) {
  std::vector<std::string> parts;
  for (const Ruling ruling : {Ruling::better, Ruling::worse, Ruling::too_close, Ruling::undefined}) {
    const auto count = std::ranges::count(
        rivals.pairs, ruling, [](const ComparedPair& pair) { return pair.differences[0].ruling; });
    if (count > 0) parts.push_back(fmt("{} {} {}", count, count == 1 ? "is" : "are", name_of(ruling)));
  }
  const ComparedPair& first = rivals.pairs.front();
  return fmt("On “{}”, against {}, {}.", first.differences[0].figure.title,
             rivals.contenders[first.before].name, listed(parts));
}

Finding differences_finding(const Choice& choice, std::size_t baseline, const std::string& grader) {
  const Comparison rivals = against(choice.comparison, baseline);
  Finding finding = overview_finding(rivals);
  finding.title = "Against " + rivals.contenders[baseline].name;
  finding.reading = with_caution(rivals, read_baseline(rivals));
  finding.basis = fmt("Graded by {}{}. {}", grader,
                      rivals.pairs[0].as_graded.empty() ? "" : ", and corrected by random checks",
                      paired_basis(choice.comparison));
  finding.charts.front().title = fmt("Paired differences in {}", rivals.pairs[0].differences[0].figure.title);
  finding.warnings.clear();
  for (const ComparedPair& pair : rivals.pairs)
    for (const std::string& warning : pair.warnings) add_distinct(finding.warnings, warning);
  return finding;
}

Result<Choice> choice_for(std::span<const NamedRun> runs, const std::vector<Contender>& all,
                          const benchmarks::PairedFigure& headline) {
  if (all.size() > kMostCompared)
    return fail("", fmt("a choice is made among {} results at most", kMostCompared), "Export fewer.");
  return choose_among(runs, all, headline);
}

benchmarks::PairedFigure headline_in(const benchmarks::Pairing& pairing, const Summary& summary) {
  const std::string& name = summary.results.front().metrics.front().name;
  const auto figure = std::ranges::find(pairing.figures, name, &benchmarks::PairedFigure::name);
  if (figure == pairing.figures.end() || figure->direction == benchmarks::Direction::neither)
    throw Error{name, "this figure has no better direction to rank by",
                "Choose another headline, and make it a column."};
  return *figure;
}

std::vector<Finding> findings_on(std::span<const NamedRun> runs, std::span<const Report> reports,
                                 const ReportOptions& options) {
  or_throw(check_benchmarks(runs));
  Summary summary = merged(named_summaries(runs, reports, options));
  if (!options.title.empty()) summary.title = options.title;
  if (!options.headline.empty()) summary = with_headline(summary, options.headline);
  std::vector<Contender> all = contenders_in(runs, reports);
  for (std::size_t at = 0; at < all.size(); ++at) all[at].name = name_of(summary, summary.results[at]);

  std::vector findings = {summary_finding(summary)};
  Finding& lead = findings.front();
  lead.tables.clear();
  std::size_t chosen = 0;
  std::optional<Finding> differences;
  if (all.size() > 1) {
    const benchmarks::PairedFigure headline =
        headline_in(*benchmark_of(runs[0].run->experiment).pairing, summary);
    const std::vector<std::size_t> ranking = ranking_by(all, headline);
    lead.warnings.resize(summary.complete ? 0 : 1);
    lead.charts = {ranked_chart(summary, all, headline)};
    const Result<Choice> choice = choice_for(runs, all, headline);
    chosen = choice ? choice->chosen : ranking.front();
    if (choice) {
      differences = differences_finding(*choice, options.baseline.value_or(chosen), summary.grader);
      lead.reading = choice->reading;
      lead.grounds = choice->grounds;
      if (options.baseline)
        lead.grounds += " " + read_baseline(against(choice->comparison, *options.baseline));
      lead.basis += " " + paired_basis(choice->comparison);
      for (const Difference& other : std::span(choice->comparison.pairs[0].differences).subspan(1))
        lead.charts.push_back(ranked_chart(summary, all, other.figure));
    } else {
      lead.reading = fmt("No choice is made, because {}.", choice.error().cause);
    }
    summary = ranked(std::move(summary), ranking);
  }
  if (!options.is_private) {
    Finding failures = failures_of(*runs[all[chosen].run].run, all[chosen]);
    if (!failures.tables.empty()) findings.push_back(std::move(failures));
  }
  findings.push_back(figures_finding(summary, options.columns));
  if (differences) findings.push_back(std::move(*differences));
  return findings;
}

}  // namespace

std::vector<Summary> named_summaries(std::span<const NamedRun> runs, std::span<const Report> reports,
                                     const ReportOptions& options) {
  std::vector<Summary> summaries;
  summaries.reserve(runs.size());
  for (std::size_t at = 0; at < runs.size(); ++at)
    summaries.push_back(summarise(reports[at], runs[at].run->experiment));
  const Summary whole = merged(summaries);
  std::multiset<std::string> names;
  for (const ResultSummary& result : whole.results) names.insert(name_of(whole, result));
  std::size_t position = 0;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    // The folders above a file stay on the machine.
    const std::string file = runs[at].name.substr(runs[at].name.find_last_of("/\\") + 1);
    const bool is_ambiguous =
        std::ranges::count_if(runs, [&](const NamedRun& other) { return other.name.ends_with(file); }) > 1;
    for (ResultSummary& result : summaries[at].results) {
      result.name = name_of(whole, result);
      if (names.count(result.name) > 1)
        result.name += fmt(" ({})", is_ambiguous ? fmt("run {}", at + 1) : file);
      if (position < options.names.size() && !trim(options.names[position]).empty())
        result.name = trim(options.names[position]);
      ++position;
    }
  }
  return summaries;
}

Result<std::vector<Finding>> decision_findings(std::span<const NamedRun> runs,
                                               std::span<const Report> reports,
                                               const ReportOptions& options) {
  return caught([&] { return findings_on(runs, reports, options); });
}

}  // namespace demur::report
