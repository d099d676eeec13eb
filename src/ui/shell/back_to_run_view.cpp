#include "ui/shell/back_to_run_view.hpp"

#include <string>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {

void back_to_run_view(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const char* const state = shown.activity == Activity::running    ? "Still running"
                            : shown.activity == Activity::stopping ? "Paused"
                            : shown.report.complete                ? "Finished"
                                                                   : "Incomplete";
  const auto what = [&] {
    text(ui, title_of(shown.run), kHeading);
    text(ui, fmt("{} · {} of {}", state, with_commas(shown.progress.done), with_commas(shown.progress.total)),
         kNote, "run-behind");
  };
  const std::string label = "Show the run";
  const auto action = [&] {
    link_button(ui, "show-run", label, report::fragment_of(address_of_run(app)), {.primary = true});
  };
  panel(ui, faded(ui.theme.accent, 0.1F), [&] {
    columns(ui, {{what}, {.content = action, .fixed = button_width(ui, label)}}, {.stack_below = 0});
  });
  gap(ui, kLarge);
}

}  // namespace demur::ui
