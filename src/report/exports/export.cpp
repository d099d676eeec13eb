#include "report/exports/export.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/breakdown/breakdown.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/svg.hpp"

namespace demur::report {
namespace {

// What the page shows of one result beyond its figures.
Finding details_of(const Exporting& from, std::size_t at) {
  const ModelResult& result = from.report.results[at];
  const ResultSummary& summary = from.summary.results[at];
  ResultSummary as_graded = summary;
  as_graded.checked.reset();
  Finding finding{.title = name_of(from.summary, summary),
                  .reading = summary.reading,
                  .basis = chart_basis(name_of(from.summary, summary), summary.prompt, summary.n,
                                       graded_by(from.summary, as_graded)),
                  .simulated = result.simulated};
  if (const auto charts = benchmark_of(from.run.experiment).charts)
    finding.charts = charts(result.score, prompt_scores(from.run, from.report, result));
  if (const auto tables = benchmark_of(from.run.experiment).tables) finding.tables = tables(result.score);
  if (result.corrected) finding.warnings.push_back(uncorrected_warning("The charts and tables below are"));
  if (!result.graders.empty()) finding.tables.push_back(graders_table(result.graders));
  for (const char* column : {"subset", "category"}) {
    const auto grouping = group_items(from.run.items, column);
    if (!grouping || grouping->names.size() < 2) continue;
    if (const auto breakdown = break_down(from.run, from.report, result, *grouping))
      finding.charts.append_range(breakdown->finding.charts);
  }
  return finding;
}

void name_result_in(std::span<Finding> findings, const Exporting& from, std::size_t at) {
  const ResultSummary& summary = from.summary.results[at];
  for (Finding& finding : findings) {
    if (finding.of_result != &from.report.results[at]) continue;
    finding.title += ": " + name_of(from.summary, summary);
    finding.basis = replace_all(finding.basis, finding.of_result->model, summary.model);  // less its folders
  }
}

std::vector<ExportFile> charts_as(const Export& all, bool png) {
  std::vector<ExportFile> files;
  for (const Finding& finding : all.findings)
    for (const Chart& chart : finding.charts)
      files.push_back(
          {fmt("chart-{}-{}.{}", files.size() + 1, file_stem(chart.title), png ? "png" : "svg"),
           chart_svg(chart, finding.simulated,
                     caption_for(chart.basis.empty() ? finding.basis : chart.basis, all.complete)),
           png});
  return files;
}

std::vector<ExportFile> methods_text(const Export& all) {
  return {{"methods.txt", join(methods_of(all), "\n\n") + "\n"}};
}

constexpr ExportFormat kFormats[] = {
    {"html", "HTML report", html_report},
    {"summary", "Summary CSV", summary_csv},
    {"items", "Per-item CSV", items_csv},
    {"markdown", "Markdown", markdown_report},
    {"latex", "LaTeX tables", latex_tables},
    {"methods", "Methods paragraph", methods_text},
    {"svg", "Charts as SVG", [](const Export& all) { return charts_as(all, false); }},
    {"png", "Charts as PNG", [](const Export& all) { return charts_as(all, true); }},
    {"inspect", "Inspect logs", inspect_logs},
};

}  // namespace

Result<Export> prepare_export(std::span<const NamedRun> runs, std::span<const Report> reports,
                              const ReportOptions& options, const std::string& version,
                              std::vector<Finding> more) {
  return decision_findings(runs, reports, options).transform([&](std::vector<Finding> findings) {
    Export all{.complete = std::ranges::all_of(reports, &Report::complete), .findings = std::move(findings)};
    std::vector<Finding> details;
    for (Summary& summary : named_summaries(runs, reports, options)) {
      const std::size_t at = all.runs.size();
      const Exporting& from =
          all.runs.emplace_back(*runs[at].run, reports[at], options.is_private, version, std::move(summary));
      for (std::size_t result = 0; result < from.report.results.size(); ++result) {
        details.push_back(details_of(from, result));
        name_result_in(more, from, result);
      }
    }
    all.findings.append_range(more);
    all.findings.append_range(details);
    return all;
  });
}

std::string caption_for(const std::string& basis, bool complete) {
  return complete || basis.contains(kIncompleteNote) ? basis : basis + std::string(kIncompleteNote);
}

std::span<const ExportFormat> export_formats() { return kFormats; }

std::string_view outcome_of(const benchmarks::Exchange* exchange) {
  switch (benchmarks::standing_of(exchange)) {
    case benchmarks::Standing::graded: return name_of(exchange->grade->verdict);
    case benchmarks::Standing::pending: return "pending";
    case benchmarks::Standing::failed: return "failed";
    case benchmarks::Standing::truncated: return "cut off";
    case benchmarks::Standing::blocked: return "blocked";
    case benchmarks::Standing::empty: return "empty";
    case benchmarks::Standing::ungraded: break;
  }
  return "ungraded";
}

}  // namespace demur::report
