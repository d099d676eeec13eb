#include "ui/runs/next_steps_view.hpp"

#include "base/text.hpp"
#include "ui/files/own_file_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/runs/remedy_view.hpp"
#include "ui/share/link_views.hpp"

namespace demur::ui {
namespace {

void study_offer(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const report::Study* study = report::find_study(shown.study.name);
  if (study == nullptr || shown.activity != Activity::idle) return;
  const std::string label = "Read the study";
  const auto words = [&] {
    text(ui, study->title, kLabel);
    text(ui, study->summary, kNote);
  };
  const auto action = [&] {
    if (!button(ui, "to-study", label, {.primary = true})) return;
    shown.open_tab = kStudyTab;
    app.reveal = fmt("tab/{}", kStudyTab);
  };
  gap(ui, kMedium);
  card(ui, [&] {
    columns(ui, {{words}, {.content = action, .fixed = button_width(ui, label)}},
            {.stack_below = 620, .gutter = 12});
  });
}

}  // namespace

void needs_view(Ui& ui, App& app) {
  remedy_view(ui, app);
  second_pass_view(ui, app);
}

void next_steps_view(Ui& ui, App& app) {
  senders_result_view(ui, *app.shown);
  needs_view(ui, app);
  study_offer(ui, app);
}

}  // namespace demur::ui
