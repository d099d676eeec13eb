// The controls and messages for models that run on this device.
#pragma once

#include "ui/app.hpp"
#include "ui/models/model_editor.hpp"

namespace demur::ui {

void local_editor(Ui& ui, App& app, ModelForm& model, const EditorNames& names);

// What going on with a run would download, and a picker for each file or folder that it reads.
void local_needs_view(Ui& ui, App& app, const run::Experiment& experiment);

// The progress of a download or load, with Cancel, if it belongs at this place.
void preparation_view(Ui& ui, App& app, Preparation::Place place);

void speed_test_view(Ui& ui, App& app);
void downloads_view(Ui& ui, App& app);

}  // namespace demur::ui
