// A run of several results: what they show together, and the choice of one to see in full.
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/takeaway_view.hpp"
#include "ui/views.hpp"

namespace demur::ui {

namespace {

void show_in_full(ShownRun& shown, std::optional<std::size_t> picked) {
  if (!picked) return;
  shown.chosen = *picked;
  refresh_details(shown);
}

}  // namespace

void result_choice_view(Ui& ui, ShownRun& shown) {
  const ResultPanel& panel = refreshed_result_panel(shown, ui.view.seconds);
  const bool is_idle = shown.activity == Activity::idle;
  show_in_full(shown, ranking_view(ui, "", panel.whole, {shown.chosen, !is_idle}));
  gap(ui, kSmall);
  text(
      ui,
      is_idle ? "Choose a row to see it in full." : "The results are ranked and compared when the run stops.",
      kNote);
}

void run_finding_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  if (shown.activity != Activity::idle) return result_choice_view(ui, shown);
  ResultPanel& panel = refreshed_result_panel(shown, ui.view.seconds);
  show_in_full(shown, takeaway_view(ui, app, "finding", panel.whole, panel.differences_open, shown.chosen));
}

}  // namespace demur::ui
