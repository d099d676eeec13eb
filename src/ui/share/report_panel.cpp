#include "ui/share/report_panel.hpp"

#include <utility>

#include "base/text.hpp"
#include "data/items/confidence.hpp"
#include "report/breakdown/breakdown.hpp"
#include "report/gate/gate.hpp"
#include "ui/app.hpp"

namespace demur::ui {
namespace {

report::ReportOptions options_in(const App& app, std::span<const report::Contender> all) {
  const ReportPanel& panel = app.shown->export_choices;
  report::ReportOptions options{.title = std::string(trim(panel.title)), .is_private = app.private_exports};
  const benchmarks::Pairing& pairing = *benchmark_of(app.shown->run.experiment).pairing;
  for (const benchmarks::PairedFigure& figure : report::figures_among(pairing, all, 1)) {
    if (panel.columns.contains(std::string(figure.name))) options.columns.emplace_back(figure.name);
    if (panel.headline == figure.name) options.headline = panel.headline;
  }
  if (panel.others_edition != app.other_runs.edition) return options;
  options.names = panel.names;
  if (const auto position = parse_number(panel.baseline))
    options.baseline = static_cast<std::size_t>(*position);
  return options;
}

std::vector<report::Finding> findings_seen(App& app, const report::Report& report) {
  ShownRun& shown = *app.shown;
  std::vector<report::Finding> findings;
  if (const auto own = view_of(app, benchmark_of(shown.run.experiment)).findings) findings = own(app, report);
  if (!shown.study.made_from.empty()) findings.push_back(study_finding(app));
  if (const BreakdownPanel& panel = shown.breakdown; panel.finding) {
    const report::Grouping grouping = or_throw(report::group_items(shown.run.items, panel.column));
    for (const report::ModelResult& result : report.results)
      if (const auto each = report::break_down(shown.run, report, result, grouping, panel.metric))
        findings.push_back(each->finding);
  }
  return findings;
}

report::Finding try_gate(GatePanel& panel, std::span<const report::NamedRun> runs,
                         const benchmarks::PairedFigure& figure) {
  report::GateRules rules;
  panel.command = "npx demur gate RUN.jsonl";
  if (const auto position = parse_number(panel.only)) {
    rules.only = static_cast<std::size_t>(*position);
    panel.command += fmt(" --only {}", *rules.only + 1);
  }
  if (!trim(panel.threshold).empty()) {
    rules.least_confidence = data::parse_confidence(panel.threshold);
    if (!rules.least_confidence)
      throw Error{"Threshold", "it is not a number", "Type one, or leave it empty."};
    panel.command += fmt(" --threshold {}", *rules.least_confidence);
  }
  if (std::string typed(trim(panel.limit)); !typed.empty()) {
    if (typed.ends_with('%')) typed.pop_back();
    const auto limit = data::parse_confidence(typed);
    if (!limit) throw Error{"The limit", "it is not a number", "Type one such as 15."};
    const bool is_least = figure.direction == benchmarks::Direction::higher_is_better;
    const std::string rule = fmt("{}={}{}", figure.name, *limit, figure.is_rate ? "%" : "");
    rules.thresholds = or_throw(report::parse_thresholds(rule, is_least));
    panel.command += fmt(" {} {}", is_least ? "--min" : "--max", rule);
  }
  if (runs.size() > 1) {
    rules.baseline = runs[1];
    panel.command += " --baseline BASELINE.jsonl";
  }
  return report::gate_finding(or_throw(report::apply_gate(runs.front(), rules)));
}

}  // namespace

std::vector<report::ExportFile> files_in_view(App& app, const report::ExportFormat& format,
                                              const std::string& version) {
  const std::vector<report::NamedRun> runs = runs_in_view(app);
  const std::vector<report::Report> reports = reports_in_view(app);
  const report::ReportOptions options = options_in(app, report::contenders_in(runs, reports));
  return format.make(
      or_throw(report::prepare_export(runs, reports, options, version, findings_seen(app, reports.front()))));
}

GatePanel& refreshed_gate_panel(App& app, const benchmarks::PairedFigure& figure) {
  GatePanel& panel = app.shown->gate;
  const std::string source = fmt("{}\n{}\n{}\n{}\n{}\n{}", panel.only, app.shown->edition,
                                 app.other_runs.edition, figure.name, panel.limit, panel.threshold);
  if (std::exchange(panel.made_from, source) == source) return panel;
  const std::vector<report::NamedRun> runs = runs_in_view(app);
  panel.finding.reset();
  if (runs.size() > 1 || !trim(panel.limit).empty())
    panel.finding = caught([&] { return try_gate(panel, runs, figure); });
  return panel;
}

}  // namespace demur::ui
