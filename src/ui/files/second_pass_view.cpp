// The offer to ask only for the forced replies that an imported run lacks.
#include <algorithm>

#include "base/text.hpp"
#include "ui/files/own_file_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/model_editor.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void editor(Ui& ui, App& app, SecondPass& pass, const std::vector<Option>& models) {
  bool is_new = !std::ranges::contains(models, pass.label, &Option::value);
  if (is_new) pass.label = models.front().value;
  if (models.size() > 1) {
    is_new |= select(ui, "second-for", "For the replies of", models, pass.label);
    gap(ui, 12);
  }
  if (is_new) pass.asked.model = pass.label;
  judge_editor(ui, app, pass.asked, {"second", "Second pass", "Second pass’s"});
  if (!app.shown->tools.open) error_view(ui, app, ErrorSpot::run_tools);
  gap(ui, kMedium);
  if (!button(ui, "ask-second", "Ask for the forced replies", {.primary = true, .disabled = is_busy(app)}))
    return;
  const std::vector<models::ModelSpec>& specs = app.shown->run.experiment.models;
  const auto is_chosen = [&](const models::ModelSpec& spec) { return models::label_of(spec) == pass.label; };
  enqueue(app,
          AskSecondPass{static_cast<std::size_t>(std::ranges::find_if(specs, is_chosen) - specs.begin())});
}

}  // namespace

void second_pass_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  std::vector<Option> models;
  std::int64_t missing = 0;
  for (const report::ModelResult& result : shown.report.results) {
    missing += result.missing_forced;
    if (result.missing_forced > 0 && !std::ranges::contains(models, result.model, &Option::value))
      models.push_back({result.model, result.model});
  }
  if (missing == 0 || shown.activity != Activity::idle) return;
  SecondPass& pass = shown.second_pass;
  gap(ui, kMedium);
  card(ui, [&] {
    heading(ui, 3, "The second pass is missing");
    gap(ui, kTight);
    text(ui,
         fmt("The index needs to know what the model would have guessed where it refused, and the file does "
             "not "
             "say for {}. Demur can ask the same model just those. It never asks the first pass again.",
             counted(missing, "refusal")),
         kBody, "second-pass");
    if (!disclosure(ui, "second-open", "Name the model to ask", pass.open)) return;
    gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 480.0F)}, [&] { editor(ui, app, pass, models); }));
  });
}

}  // namespace demur::ui
