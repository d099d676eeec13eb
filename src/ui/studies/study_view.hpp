#pragma once

#include "ui/app.hpp"
#include "ui/studies/study_panel.hpp"

namespace demur::ui {

// In the form: the choice of a preset, and what the chosen one needs to know of a model.
void study_choice(Ui& ui, Form& form);
void lineage_fields(Ui& ui, const Form& form, ModelForm& model);

// The run's tab.
bool offers_studies(App& app);
void study_view(Ui& ui, App& app);

}  // namespace demur::ui
