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
  Finding finding{
      .title = name_of(from.summary, summary),
      .reading = summary.reading,
      .basis = chart_basis(summary.model, summary.prompt, summary.n, graded_by(from.summary, summary)),
      .simulated = result.simulated};
  if (const auto charts = benchmark_of(from.run.experiment).charts) finding.charts = charts(result.score);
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

std::vector<ExportFile> charts_as(const Exporting& from, bool png) {
  std::vector<ExportFile> files;
  for (const Finding& finding : from.findings)
    for (const Chart& chart : finding.charts)
      files.push_back({fmt("chart-{}-{}.{}", files.size() + 1, file_stem(chart.title), png ? "png" : "svg"),
                       chart_svg(chart, finding.simulated, finding.basis), png});
  return files;
}

std::vector<ExportFile> methods_text(const Exporting& from) {
  return {{"methods.txt", join(methods_of(from), "\n\n") + "\n"}};
}

constexpr ExportFormat kFormats[] = {
    {"html", "HTML report", html_report},
    {"summary", "Summary CSV", summary_csv},
    {"items", "Per-item CSV", items_csv},
    {"markdown", "Markdown", markdown_report},
    {"latex", "LaTeX tables", latex_tables},
    {"methods", "Methods paragraph", methods_text},
    {"svg", "Charts as SVG", [](const Exporting& from) { return charts_as(from, false); }},
    {"png", "Charts as PNG", [](const Exporting& from) { return charts_as(from, true); }},
    {"inspect", "Inspect logs", inspect_logs},
};

}  // namespace

Exporting prepare_export(const run::Run& run, const Report& report, bool is_private, std::string version,
                         std::vector<Finding> more) {
  Exporting from{run, report, is_private, std::move(version), summarise_and_compare(run, report)};
  from.findings = {summary_finding(from.summary)};
  for (std::size_t at = 0; at < report.results.size(); ++at) from.findings.push_back(details_of(from, at));
  from.findings.append_range(more);
  return from;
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
