#include "ui/compare/compare_panel.hpp"

#include <algorithm>

#include "report/compare/findings.hpp"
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
    panel.contenders = report::contenders_in(runs);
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
  if (!panel.comparison) return panel;
  panel.pair = std::min(panel.pair, panel.comparison->pairs.size() - 1);
  panel.overview = report::overview_finding(*panel.comparison);
  panel.finding = report::pair_finding(*panel.comparison, panel.comparison->pairs[panel.pair]);
  return panel;
}

}  // namespace demur::ui
