// One HTML file with no script, which loads nothing.
#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"
#include "report/exports/failures.hpp"
#include "report/exports/svg.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostReplies = 2000;  // of one result
constexpr std::size_t kMostBytes = 2000;    // of one text

constexpr const char* kStyle = R"(
body { font: 15px/1.55 Inter, system-ui, sans-serif; color: #141922; background: #fff; max-width: 920px; margin: 0 auto; padding: 24px 16px 64px; overflow-wrap: break-word; }
h1 { font-size: 28px; line-height: 1.25; } h2 { margin-top: 48px; padding-top: 24px; border-top: 1px solid #dde1e7; } h3 { font-size: 15px; margin: 28px 0 4px; }
.reading { font-size: 18px; } .basis, th { color: #566072; } .warning { background: #fdf3dc; color: #6b4400; padding: 8px 14px; border-radius: 8px; }
svg { display: block; max-width: 100%; height: auto; margin: 20px 0 0 -12px; } .scroll { overflow-x: auto; } summary { cursor: pointer; margin: 8px 0; }
table { border-collapse: collapse; width: 100%; font-size: 13px; } th, td { text-align: left; vertical-align: top; padding: 6px 16px 6px 0; }
td, .methods { white-space: pre-wrap; } td { border-top: 1px solid #dde1e7; } td span { white-space: nowrap; color: #566072; } p:empty { display: none; }
)";

std::string table_html(const benchmarks::FigureTable& table) {
  std::string html = "<div class=\"scroll\" tabindex=\"0\"><table>";
  for (const auto& cells : table.rows) {
    html += "<tr>";
    for (const benchmarks::FigureCell& cell : cells)
      html += fmt("<{0} dir=\"auto\">{1}</{0}>", &cells == table.rows.data() ? "th" : "td",
                  cell.interval.empty() ? xml_text(benchmarks::format_cell(cell))
                                        : fmt("{} <span>({})</span>{}", xml_text(cell.text),
                                              xml_text(cell.interval), xml_text(cell.remark)));
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string finding_html(const Finding& finding, const char* heading) {
  std::string html = fmt(
      "<{0}>{1}</{0}>\n<p class=\"reading\">{2}</p>\n<p>{3}</p>\n<p class=\"basis\">{4}</p>\n", heading,
      xml_text(finding.title), xml_text(finding.reading), xml_text(finding.grounds), xml_text(finding.basis));
  if (finding.simulated)
    html += "<p class=\"warning\">Simulated: these figures include some that are not a real model’s.</p>\n";
  for (const std::string& warning : finding.warnings)
    html += fmt("<p class=\"warning\">{}</p>\n", xml_text(warning));
  for (const Chart& chart : finding.charts) html += chart_svg(chart, finding.simulated, "");
  for (const benchmarks::FigureTable& table : finding.tables)
    html += fmt("<h3>{}</h3>\n{}", xml_text(table.title), table_html(table));
  return html;
}

std::string replies_html(const Exporting& from, std::size_t at) {
  const ModelResult& result = from.report.results[at];
  const std::vector<benchmarks::Trial> trials =
      run::trials_of(from.run, result.model_index, result.prompt_index);
  const auto said = [](const benchmarks::Exchange* exchange) {
    return exchange == nullptr
               ? ""
               : fmt("{}\n({}{})", shorten(exchange->reply.text, kMostBytes), outcome_of(exchange),
                     exchange->grade ? ". " + exchange->grade->reason : "");
  };
  benchmarks::FigureTable table{"", {{"Question", "Answer", "Reply", "Told to guess"}}};
  for (const benchmarks::Trial& trial : std::span(trials).first(std::min(trials.size(), kMostReplies)))
    table.rows.push_back({question_as_asked(trial, kMostBytes),
                          shorten(expectation_in(*trial.item), kMostBytes), said(trial.first),
                          said(trial.forced)});
  if (benchmark_of(from.run.experiment).forced_prompt.empty())
    for (auto& cells : table.rows) cells.pop_back();
  return fmt("<details><summary>{}: {}{}</summary>\n{}</details>\n",
             xml_text(name_of(from.summary, from.summary.results[at])),
             trials.size() > kMostReplies ? fmt("the first {} of ", with_commas(kMostReplies)) : "",
             counted(std::ssize(trials), "reply"), table_html(table));
}

}  // namespace

std::vector<ExportFile> html_report(const Export& all) {
  std::string html =
      fmt("<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
          "'unsafe-inline'\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, "
          "initial-scale=1\">\n<title>{}</title><style>{}</style></head><body><main>\n",
          xml_text(all.findings.front().title), kStyle);
  for (const Finding& finding : all.findings)
    html += finding_html(finding, &finding == all.findings.data() ? "h1" : "h2");
  html += "<h2>Methods</h2>\n";
  for (const std::string& paragraph : methods_of(all))
    html += fmt("<p class=\"methods\">{}</p>\n", xml_text(paragraph));
  if (!all.runs.front().is_private) html += "<h2>Questions and replies</h2>\n";
  for (const Exporting& from : all.runs)
    for (std::size_t at = 0; at < from.report.results.size() && !from.is_private; ++at)
      html += replies_html(from, at);
  return {{"report.html", html + "</main></body></html>\n"}};
}

}  // namespace demur::report
