// The controls for one real model. Any view may use them.
#pragma once

#include <string>

#include "ui/app.hpp"

namespace demur::ui {

struct EditorNames {
  std::string id;      // unique on the page
  std::string whose;   // what errors call it: "Judge"
  std::string prefix;  // goes before its labels: "Judge’s"
};

// "Base URL", or "Judge’s base URL".
std::string labelled_for(const EditorNames& names, std::string words);

// `model_of(model, app.form.catalogs, whose)` reads the result. Its key goes into `app.form.keyring`.
void model_editor(Ui& ui, App& app, ModelForm& model, const EditorNames& names);

// The same, under a choice between a server and this device.
void judge_editor(Ui& ui, App& app, ModelForm& judge, const EditorNames& names);

// Only for a model under test, where the evaluation has a use for it.
void logprobs_choice(Ui& ui, App& app, ModelForm& model, const EditorNames& names);

}  // namespace demur::ui
