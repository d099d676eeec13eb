// Findings' tables as LaTeX, each narrow enough for the page of a plain article.
#include <algorithm>

#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"

namespace demur::report {
namespace {

// In characters.
constexpr std::size_t kLineWidth = 76, kWidestColumn = 26, kGutter = 3;
// LaTeX gives up when too many floats wait for a page.
constexpr std::size_t kTablesBetweenBreaks = 16;

std::vector<std::size_t> widths_in(const benchmarks::FigureTable& table) {
  std::vector<std::size_t> widths(table.rows.front().size());
  for (const auto& cells : table.rows)
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], benchmarks::format_cell(cells[column]).size());
  return widths;
}

// The columns of each part. Every part begins with the first, which names the rows.
std::vector<std::vector<std::size_t>> parts_of(std::span<const std::size_t> widths) {
  const auto width_of = [&](std::size_t column) { return std::min(widths[column], kWidestColumn) + kGutter; };
  std::vector<std::vector<std::size_t>> parts = {{0}};
  std::size_t width = width_of(0);
  for (std::size_t column = 1; column < widths.size(); ++column) {
    if (width + width_of(column) > kLineWidth) {
      parts.push_back({0});
      width = width_of(0);
    }
    parts.back().push_back(column);
    width += width_of(column);
  }
  return parts;
}

// A model's long name has no space to break at.
std::string breakable(const std::string& text) {
  return replace_all(replace_all(text, "/", "/\\allowbreak{}"), "\\_", "\\_\\allowbreak{}");
}

std::string latex_table(const benchmarks::FigureTable& table, std::span<const std::size_t> widths,
                        std::span<const std::size_t> columns, const std::string& caption) {
  std::string rows;
  const auto wraps = [&](std::size_t column) { return widths[column] > kWidestColumn; };
  for (const auto& cells : table.rows) {
    std::vector<std::string> texts;
    for (const std::size_t column : columns) {
      const std::string text = latex_text(benchmarks::format_cell(cells[column]));
      texts.push_back(wraps(column) ? fmt("\\parbox[t]{{13em}}{{\\raggedright {}\\strut}}", breakable(text))
                                    : text);
    }
    rows += join(texts, " & ") + (&cells == table.rows.data() ? " \\\\\n\\midrule\n" : " \\\\\n");
  }
  return fmt(
      "\n\\begin{{table}}\n\\centering\\footnotesize\n\\caption{{{}}}\n"
      "\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n",
      latex_text(caption), std::string(columns.size(), 'l'), rows);
}

}  // namespace

std::vector<ExportFile> latex_tables(const Export& all) {
  std::string text =
      "% Needs \\usepackage{booktabs}. For names in scripts other than Latin, use LuaLaTeX and a font that "
      "has them.\n";
  std::size_t count = 0;
  for (const Finding& finding : all.findings) {
    if (finding.quotes_replies) continue;
    for (const std::string& warning : finding.warnings) text += fmt("% Warning: {}\n", latex_text(warning));
    for (const benchmarks::FigureTable& table : finding.tables) {
      const std::vector<std::size_t> widths = widths_in(table);
      const auto parts = parts_of(widths);
      for (std::size_t at = 0; at < parts.size(); ++at) {
        text +=
            latex_table(table, widths, parts[at],
                        fmt("{}{}. {}{}. {}", finding.simulated ? "Simulated. " : "", finding.title,
                            table.title, parts.size() > 1 ? fmt(", part {} of {}", at + 1, parts.size()) : "",
                            caption_for(finding.basis, all.complete)));
        if (++count % kTablesBetweenBreaks == 0) text += "\n\\clearpage\n";
      }
    }
  }
  return {{"tables.tex", text}};
}

}  // namespace demur::report
