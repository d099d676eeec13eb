// Findings as Markdown.
#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"

namespace demur::report {

std::string markdown_table(const benchmarks::FigureTable& table) {
  std::string text;
  for (const auto& cells : table.rows) {
    for (const benchmarks::FigureCell& cell : cells)
      text += fmt("| {} ", markdown_text(benchmarks::format_cell(cell)));
    text += "|\n";
    if (&cells == table.rows.data())
      text += fmt("|{}\n", replace_all(std::string(cells.size(), '|'), "|", "---|"));
  }
  return text;
}

std::vector<ExportFile> markdown_report(const Export& all) {
  std::vector<std::string> parts;
  for (const Finding& finding : all.findings) {
    parts.push_back(fmt("{} {}\n", parts.empty() ? "#" : "##", markdown_text(finding.title)));
    const std::string grounds = finding.grounds.empty() ? " " : fmt(" {} ", finding.grounds);
    parts.push_back(fmt("{}{}\n", finding.simulated ? "**Simulated.** " : "",
                        markdown_text(trim(finding.reading + grounds + finding.basis))));
    for (const std::string& warning : finding.warnings)
      parts.push_back(fmt("> **Warning.** {}\n", markdown_text(warning)));
    for (const benchmarks::FigureTable& table : finding.tables)
      parts.push_back(fmt("**{}**\n\n{}", markdown_text(table.title), markdown_table(table)));
  }
  parts.emplace_back("## Methods\n");
  for (const std::string& paragraph : methods_of(all)) parts.push_back(markdown_text(paragraph) + "\n");
  return {{"report.md", join(parts, "\n")}};
}

}  // namespace demur::report
