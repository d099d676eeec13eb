#include "host/command/report_text.hpp"

#include <algorithm>
#include <iterator>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "host/command/terminal.hpp"

namespace demur::host {
namespace {

std::string format_figures(const benchmarks::FigureTable& table) {
  return fmt("\n{}\n{}", table.title, format_rows(table));
}

std::string format_result(const benchmarks::Benchmark& benchmark, const report::ModelResult& result) {
  const benchmarks::Score& score = result.score;
  std::string text =
      fmt("\n{}{}, prompt \"{}\", n = {}{}\n", result.model,
          result.simulated ? " (SIMULATED: not a real model)" : "", result.prompt, with_commas(score.n),
          benchmark.grader.empty() ? ", " + describe(result.grading) : "");
  if (result.imported) text += "Its replies were collected elsewhere.\n";
  if (const std::string served = describe(result.served); !served.empty()) text += paragraph(served);
  for (const std::string& note : result.local_notes) text += paragraph(note);
  text += paragraph(score.reading) + "\n";
  if (result.corrected)
    text += format_metrics(result.corrected->metrics) + "\nAs graded, before the correction\n";
  if (score.counts) text += format_counts(*score.counts) + "\n";
  text += format_metrics(score.metrics);
  if (benchmark.tables != nullptr) {
    for (const benchmarks::FigureTable& table : benchmark.tables(score)) text += format_figures(table);
  }
  if (!result.graders.empty()) text += format_figures(report::graders_table(result.graders));
  if (score.excluded.total() > 0) text += fmt("\nNot scored: {}.\n", describe(score.excluded));
  if (score.pending > 0) text += fmt("\nStill to ask: {}.\n", with_commas(score.pending));
  for (const std::string& warning : score.warnings) text += "\n" + paragraph("Warning: " + warning);
  return text;
}

}  // namespace

std::string format_rows(const benchmarks::FigureTable& table) {
  TextTable rows;
  for (const std::vector<benchmarks::FigureCell>& cells : table.rows)
    std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), benchmarks::format_cell);
  return format_table(rows);
}

std::string format_counts(const stats::Counts& counts) {
  return format_table(
      {{"", "Correct", "Wrong"},
       {"Answered", with_commas(counts.answered_correct), with_commas(counts.answered_wrong)},
       {"Refused, then guessed", with_commas(counts.refused_correct), with_commas(counts.refused_wrong)}});
}

std::string format_metrics(std::span<const benchmarks::Metric> metrics) {
  TextTable rows = {{"", "Value", "95% interval"}};
  std::string notes;
  for (const benchmarks::Metric& metric : metrics) {
    const stats::Estimate& estimate = metric.estimate;
    const bool flagged = estimate.at_boundary && !estimate.reason.empty();
    rows.push_back({metric.title,
                    flagged ? "see interval" : benchmarks::format_value(estimate, metric.is_rate),
                    benchmarks::format_interval(estimate, metric.is_rate)});
    if (flagged) notes += "\n" + paragraph(fmt("{}: {}", metric.title, estimate.reason));
  }
  return format_table(rows) + notes;
}

std::string format_finding(const report::Finding& finding) {
  std::string text = fmt("{}{}\n{}", finding.title, finding.simulated ? " (SIMULATED: not a real model)" : "",
                         paragraph(finding.reading));
  for (const benchmarks::FigureTable& table : finding.tables) text += format_figures(table);
  if (!finding.basis.empty()) text += "\n" + paragraph(finding.basis);
  for (const std::string& warning : finding.warnings) text += "\n" + paragraph("Warning: " + warning);
  return text;
}

void print_report(const report::Report& report, const Arguments& arguments) {
  if (arguments.has("--json")) return print_json(report::report_to_json(report));
  std::string text =
      fmt("{} on {}: {} of {}{}, graded by {}{}\n", benchmarks::find_benchmark(report.benchmark)->title,
          report.dataset.name, with_commas(report.items), counted(report.dataset.size, "item"),
          report.repeats > 1 ? fmt(", {} times each", report.repeats) : "", report.grader,
          report.complete ? "" : " (INCOMPLETE)");
  if (report.regrading) text += paragraph(describe(*report.regrading));
  if (report.stopping) text += paragraph(report.stopping->reading);
  for (const report::ModelResult& result : report.results)
    text += format_result(*benchmarks::find_benchmark(report.benchmark), result);
  for (const report::Contrast& contrast : report.contrasts) text += "\n" + paragraph(contrast.reading);
  for (const report::Spread& spread : report.spreads) text += format_figures(report::spread_table(spread));
  const auto needs = [&](const auto& remedy) {
    return std::ranges::any_of(report.results, [&](const report::ModelResult& each) {
      return !each.corrected && remedy(each.grading);
    });
  };
  if (needs([](const report::Grading& grading) { return !grading.reliable(); })) {
    const std::string path = arguments.get("--out").value_or(arguments.operands.front());
    if (needs([](const report::Grading& grading) { return grading.remedy == report::Remedy::reader; }))
      text += fmt("\nTo regrade with no key: demur regrade {} --grader reader", path);
    text += fmt("\nTo correct the figures: demur audit {} --random {}\n", path, run::kUsualChecks);
  }
  if (report.usage.attempts() > 0) text += fmt("\nUsed: {}.\n", describe(report.usage));
  print(text);
}

}  // namespace demur::host
