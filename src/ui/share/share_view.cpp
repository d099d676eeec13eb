// The Share tab: the ways to take a run elsewhere.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/exports/export.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/share/link_views.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

// The figures of the results in view. With `to_rank_by`, only those that have a better direction.
std::vector<benchmarks::PairedFigure> figures_in_view(App& app, bool to_rank_by) {
  std::vector<benchmarks::PairedFigure> figures;
  for (const benchmarks::PairedFigure& figure : benchmark_of(app.shown->run.experiment).pairing->figures) {
    const auto has_it = [&](const report::ModelResult& each) {
      return find_metric(each.score, figure.name) != nullptr;
    };
    if (std::ranges::any_of(app.shown->report.results, has_it) &&
        (!to_rank_by || figure.direction != benchmarks::Direction::neither))
      figures.push_back(figure);
  }
  return figures;
}

std::vector<Option> options_for(std::span<const benchmarks::PairedFigure> figures) {
  std::vector<Option> options;
  for (const benchmarks::PairedFigure& figure : figures)
    options.push_back({std::string(figure.name), std::string(figure.title)});
  return options;
}

void report_choices(Ui& ui, App& app) {
  ReportPanel& panel = app.shown->export_choices;
  if (!disclosure(ui, "export/choices", "Title, headline, names and columns", panel.open)) return;
  const std::vector<report::Contender>& all = refreshed_compare_panel(app).contenders;
  if (std::exchange(panel.others_edition, app.other_runs.edition) != app.other_runs.edition) {
    panel.baseline.clear();
    panel.names.resize(std::min(panel.names.size(), app.shown->report.results.size()));
  }
  panel.names.resize(all.size());
  const std::vector<Option> headlines = options_for(figures_in_view(app, true));
  if (panel.headline.empty()) panel.headline = headlines.front().value;
  std::vector<Option> baselines = {{"", "The one that is chosen"}};
  for (std::size_t at = 0; at < all.size(); ++at) baselines.push_back({fmt("{}", at), all[at].name});
  std::vector<Column> fields = {
      {[&] {
        field(ui, "export/title", "Title", panel.title, report::subject_of(app.shown->run.experiment));
      }},
      {[&] { select(ui, "export/headline", "Headline figure", headlines, panel.headline); }}};
  if (all.size() > 1)
    fields.push_back({[&] { name_select(ui, "export/baseline", "Baseline", baselines, panel.baseline); }});
  gap(ui, kSmall);
  columns(ui, fields);
  gap(ui, kMedium);
  const auto names = [&] {
    std::vector<std::string> labels(all.size());
    std::ranges::transform(all, labels.begin(), &report::Contender::name);
    labels = names_within(ui, labels, kLabel, std::min(ui.width, 330.0F) - 64);
    grid(ui, all.size(), 330, [&](std::size_t at) {
      field(ui, fmt("export/name/{}", at), "Name for " + labels[at], panel.names[at]);
    });
  };
  const auto figures = [&] {
    checklist(ui, "export/columns", "Columns of the table (none for all)",
              options_for(figures_in_view(app, false)), panel.columns);
  };
  columns(ui, {{names, 2}, {figures}});
  gap(ui, kSmall);
}

void gate_card(Ui& ui, App& app) {
  GatePanel& panel = app.shown->gate;
  heading(ui, 3, "Try a gate");
  text(ui,
       "A gate fails a build when a figure passes a limit. A run that you add under Compare is its baseline.",
       kNote);
  gap(ui, 12);
  const std::vector<benchmarks::PairedFigure> figures = figures_in_view(app, true);
  const auto figure = [&] {
    const auto found = std::ranges::find(figures, panel.figure, &benchmarks::PairedFigure::name);
    return found == figures.end() ? figures.front() : *found;
  };
  panel.figure = figure().name;
  std::vector<Column> fields = {
      {[&] { select(ui, "gate/figure", "Figure to hold", options_for(figures), panel.figure); }}, {[&] {
        const bool is_least = figure().direction == benchmarks::Direction::higher_is_better;
        field(ui, "gate/limit", fmt("At {}{}", is_least ? "least" : "most", figure().is_rate ? ", %" : ""),
              panel.limit);
      }}};
  std::vector<Option> results = {{"", "All"}};
  for (const report::ModelResult& result : app.shown->report.results)
    results.push_back({fmt("{}", results.size() - 1), fmt("{} · {}", result.model, result.prompt)});
  if (results.size() > 2)
    fields.push_back({[&] { name_select(ui, "gate/only", "Result to hold", results, panel.only); }});
  if (benchmark_of(app.shown->run.experiment).confidences != nullptr)
    fields.push_back(
        {[&] { field(ui, "gate/threshold", "Threshold on confidence", panel.threshold, "None"); }});
  columns(ui, fields);
  const auto& finding = refreshed_gate_panel(app, figure()).finding;
  if (!finding) return;
  gap(ui, kMedium);
  if (!*finding) return notice(ui, Tone::error, capitalised(describe(finding->error())), "gate/error");
  text(ui, (*finding)->reading, kLead.in(&Theme::ink), "gate/verdict");
  gap(ui, kSmall);
  figures_view(ui, "gate/checks", (*finding)->tables.front());
  gap(ui, 12);
  text(ui, "This command does the same to a saved run, and exits with 1 if it fails:", kNote);
  gap(ui, kTight);
  code_block(ui, "gate/command", panel.command);
}

void exports_card(Ui& ui, App& app) {
  heading(ui, 3, "Take the results away");
  text(ui,
       "The report leads with the choice, and holds the runs, studies and breakdowns that you have looked "
       "at. To save one chart, press SVG or PNG beneath it.",
       kNote);
  gap(ui, kSmall);
  report_choices(ui, app);
  checkbox(ui, "export/private", "Leave out all questions and replies", app.private_exports);
  gap(ui, kSmall);
  row(ui, [&] {
    for (const report::ExportFormat& format : report::export_formats())
      if (button(ui, "export/" + std::string(format.name), std::string(format.title)))
        enqueue(app, SaveExport{&format});
  });
}

}  // namespace

void share_view(Ui& ui, App& app) {
  if (app.shown->activity != Activity::idle)
    return card(ui, [&] { text(ui, "A run can be shared once it has ended or is paused.", kNote); });
  card(ui, [&] { run_link_view(ui, app); });
  gap(ui, kMedium);
  card(ui, [&] { exports_card(ui, app); });
  gap(ui, kMedium);
  card(ui, [&] { gate_card(ui, app); });
}

}  // namespace demur::ui
