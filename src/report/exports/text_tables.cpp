// Findings as Markdown and as LaTeX.
#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"

namespace demur::report {
namespace {

std::string joined(const std::vector<benchmarks::FigureCell>& cells, std::string (*escape)(std::string_view),
                   std::string_view between) {
  std::string line;
  for (const benchmarks::FigureCell& cell : cells)
    line.append(&cell == cells.data() ? "" : between).append(escape(benchmarks::format_cell(cell)));
  return line;
}

std::string latex_table(const benchmarks::FigureTable& table, const Finding& finding) {
  std::string text =
      fmt("\\begin{{table}}\n\\centering\\small\n\\caption{{{}}}\n\\begin{{tabular}}{{{}}}\n\\toprule\n",
          latex_text(fmt("{}{}. {}. {}", finding.simulated ? "Simulated. " : "", finding.title, table.title,
                         finding.basis)),
          std::string(table.rows.front().size(), 'l'));
  for (const auto& cells : table.rows)
    text +=
        joined(cells, latex_text, " & ") + (&cells == table.rows.data() ? " \\\\\n\\midrule\n" : " \\\\\n");
  return text + "\\bottomrule\n\\end{tabular}\n\\end{table}\n";
}

}  // namespace

std::string markdown_table(const benchmarks::FigureTable& table) {
  std::string text;
  for (const auto& cells : table.rows) {
    text += fmt("| {} |\n", joined(cells, markdown_text, " | "));
    if (&cells == table.rows.data())
      text += fmt("|{}\n", replace_all(std::string(cells.size(), '|'), "|", "---|"));
  }
  return text;
}

std::vector<ExportFile> markdown_report(const Exporting& from) {
  std::vector<std::string> parts;
  for (const Finding& finding : from.findings) {
    parts.push_back(fmt("{} {}\n", parts.empty() ? "#" : "##", markdown_text(finding.title)));
    parts.push_back(fmt("{}{} {}\n", finding.simulated ? "**Simulated.** " : "",
                        markdown_text(finding.reading), markdown_text(finding.basis)));
    for (const std::string& warning : finding.warnings)
      parts.push_back(fmt("> **Warning.** {}\n", markdown_text(warning)));
    for (const benchmarks::FigureTable& table : finding.tables)
      parts.push_back(fmt("**{}**\n\n{}", markdown_text(table.title), markdown_table(table)));
  }
  parts.emplace_back("## Methods\n");
  for (const std::string& paragraph : methods_of(from)) parts.push_back(markdown_text(paragraph) + "\n");
  return {{"report.md", join(parts, "\n")}};
}

std::vector<ExportFile> latex_tables(const Exporting& from) {
  std::string text = "% Needs \\usepackage{booktabs}.\n";
  for (Finding finding : from.findings) {
    if (!from.summary.complete) finding.basis += " The run is incomplete.";
    for (const std::string& warning : finding.warnings) text += fmt("% Warning: {}\n", latex_text(warning));
    for (const benchmarks::FigureTable& table : finding.tables) text += "\n" + latex_table(table, finding);
  }
  return {{"tables.tex", text}};
}

}  // namespace demur::report
