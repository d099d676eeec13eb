#include "ui/compare/compare_panel.hpp"

#include <algorithm>

#include "report/compare/findings.hpp"
#include "report/exports/decision.hpp"
#include "ui/app.hpp"
#include "ui/runs/other_runs.hpp"

namespace demur::ui {

ComparePanel& refreshed_compare_panel(App& app) {
  ComparePanel& panel = app.shown->compare;
  const std::uint32_t others = app.other_runs.edition;
  if (!panel.stale && panel.shown_edition == app.shown->edition && panel.others_edition == others)
    return panel;

  const std::vector<report::NamedRun> runs = runs_in_view(app);
  if (panel.shown_edition != app.shown->edition || panel.others_edition != others)
    panel.contenders = report::contenders_in(runs, reports_in_view(app));
  if (panel.others_edition != others) {
    // A run that is added is most often the earlier one, which the shown run is to be measured against.
    panel.options = {.baseline = runs.size() > 1 ? app.shown->report.results.size() : 0,
                     .metrics = panel.options.metrics};
    panel.pair = panel.shift = panel.page = 0;
  }
  panel.shown_edition = app.shown->edition;
  panel.others_edition = others;
  panel.stale = false;
  panel.comparison = report::compare_contenders(runs, panel.contenders, panel.options);
  panel.choice.reset();
  if (!panel.comparison) return panel;
  panel.pair = std::min(panel.pair, panel.comparison->pairs.size() - 1);
  panel.overview = report::overview_finding(*panel.comparison);
  panel.finding = report::pair_finding(*panel.comparison, panel.comparison->pairs[panel.pair]);
  return panel;
}

const Result<std::vector<report::Finding>>& choice_in_view(App& app) {
  ComparePanel& panel = refreshed_compare_panel(app);
  if (!panel.choice) {
    const std::vector<std::string>& metrics = panel.options.metrics;
    panel.choice =
        report::decision_findings(runs_in_view(app), reports_in_view(app),
                                  {.headline = metrics.empty() ? "" : metrics.front(), .is_private = true});
  }
  return *panel.choice;
}

}  // namespace demur::ui
