#include "ui/breakdown/breakdown_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/breakdown/breakdown.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

BreakdownPanel& panel_of(ShownRun& shown) {
  BreakdownPanel& panel = shown.breakdown;
  if (std::exchange(panel.items, shown.run.items.size()) == shown.run.items.size()) return panel;
  panel.columns = report::useful_columns(shown.run.items);
  if (!std::ranges::contains(panel.columns, panel.column))
    panel.column = panel.columns.empty() ? "" : panel.columns.front();
  panel.grouping.reset();
  return panel;
}

void refresh(BreakdownPanel& panel, const ShownRun& shown) {
  if (panel.grouping && panel.finding && panel.edition == shown.edition && panel.result == shown.chosen)
    return;
  if (!panel.grouping) panel.grouping = or_throw(report::group_items(shown.run.items, panel.column));
  panel.finding = or_throw(report::break_down(shown.run, shown.report, chosen_result(shown), *panel.grouping,
                                              panel.metric))
                      .finding;
  panel.edition = shown.edition;
  panel.result = shown.chosen;
}

}  // namespace

bool offers_breakdown(App& app) { return !panel_of(*app.shown).columns.empty(); }

void breakdown_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  BreakdownPanel& panel = panel_of(shown);
  const benchmarks::Score& score = chosen_result(shown).score;
  if (benchmarks::find_metric(score, panel.metric) == nullptr) panel.metric = score.metrics.front().name;
  const auto choose_column = [&] {
    std::vector<Option> options;
    options.reserve(panel.columns.size());
    for (const std::string& name : panel.columns) options.push_back({name, shorten(name, 60)});
    if (select(ui, "breakdown-column", "Group by", options, panel.column)) panel.grouping.reset();
  };
  const auto choose_metric = [&] {
    std::vector<Option> options;
    options.reserve(score.metrics.size());
    for (const benchmarks::Metric& metric : score.metrics) options.push_back({metric.name, metric.title});
    if (select(ui, "breakdown-metric", "Figure", options, panel.metric)) panel.finding.reset();
  };
  card(ui, [&] { columns(ui, {{choose_column}, {choose_metric}}, {.stack_below = 480}); });
  gap(ui, kMedium);
  refresh(panel, shown);
  finding_cards(ui, app, "breakdown", *panel.finding);
}

}  // namespace demur::ui
