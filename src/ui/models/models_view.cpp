// The form's models. One is open for editing, and each of the others is a line.
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/model_editor.hpp"
#include "ui/studies/study_view.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr const char* kEditorId = "model";

void trait_sliders(Ui& ui, App& app, models::SimulatedTraits& traits) {
  if (const auto& own = view_of(app, benchmark_of(app.form)).simulated_traits) return own(ui, app, traits);
  share_slider(ui, "accuracy", "Accuracy", traits.accuracy);
  share_slider(ui, "caution", "Caution", traits.caution);
  stand_in_note(ui, "for trying the evaluation out");
}

void open_model(App& app, std::size_t index) {
  app.form.edited = index;
  app.feedback.by_editor.erase(kEditorId);
}

void edit_model(Ui& ui, App& app) {
  ModelForm& model = app.form.models[app.form.edited];
  std::string kind = model.simulated ? "simulated" : model.local ? "local" : "real";
  segmented(ui, "model-kind", "Kind of model",
            {{"simulated", "Simulated"}, {"real", "Server"}, {"local", "On this device"}}, kind);
  model.simulated = kind == "simulated";
  model.local = kind == "local";
  gap(ui, kMedium);
  if (model.simulated) return trait_sliders(ui, app, model.traits);
  model_editor(ui, app, model, {.id = kEditorId, .whose = "Model"});
  lineage_fields(ui, app.form, model);
}

// A model's number and name, with a button to open it or, once it is open, to remove it.
bool model_line(Ui& ui, const Form& form, std::size_t index) {
  const ModelForm& model = form.models[index];
  const std::string name = model.simulated ? "Simulated" : shorten(name_of(model), 60);
  const std::string action = index == form.edited ? "Remove" : "Edit";
  bool pressed = false;
  const auto title = [&] {
    gap(ui, 10);
    text(ui, fmt("{}. {}", index + 1, name.empty() ? "No name yet" : name), kControl);
  };
  const auto press = [&] {
    pressed = button(ui, fmt("{}-model/{}", ascii_lower(action), index), action);
    ui.frame.nodes.back().label += fmt(" model {}", index + 1);
  };
  columns(ui, {{title}, {.content = press, .fixed = button_width(ui, action)}}, {.stack_below = 0});
  return pressed;
}

}  // namespace

void models_view(Ui& ui, App& app) {
  Form& form = app.form;
  std::optional<std::size_t> pressed;
  for (std::size_t i = 0; i < form.models.size(); ++i) {
    if (i > 0) {
      rule(ui);
      gap(ui, 12);
    }
    if (form.models.size() > 1 && model_line(ui, form, i)) pressed = i;
    if (i == form.edited && form.models.size() > 1) gap(ui, kSmall);
    if (i == form.edited) edit_model(ui, app);
    gap(ui, 12);
  }
  if (button(ui, "add-model", "Add a model to compare")) {
    // The next model is most often at the same server.
    const ModelForm last = form.models[form.edited];
    form.models.push_back({.simulated = last.simulated,
                           .local = last.local,
                           .provider = last.provider,
                           .base_url = last.base_url,
                           .request = last.request});
    pressed = form.models.size() - 1;
  }
  if (!pressed) return;
  if (*pressed == form.edited) form.models.erase(form.models.begin() + static_cast<std::ptrdiff_t>(*pressed));
  open_model(app, std::min(*pressed, form.models.size() - 1));
  // The button that was pressed may be gone, and the focus with it.
  app.reveal = runs_here(form.models[form.edited])   ? "model-source"
               : !form.models[form.edited].simulated ? "model-provider"
                                                     : view_of(app, benchmark_of(form)).first_trait;
}

void share_slider(Ui& ui, const std::string& id, const std::string& label, double& share) {
  slider(ui, id, label, share, {0.05, 0.95, 0.05}, fmt("{:.0f}%", 100 * share));
  gap(ui, kSmall);
}

void stand_in_note(Ui& ui, std::string_view purpose) {
  text(ui, fmt("A stand-in {}. It goes through the same prompts and grader as a real model.", purpose),
       kNote);
}

}  // namespace demur::ui
