// What the parts of a model's editor share.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "ui/models/model_editor.hpp"

namespace demur::ui {

struct Editor {
  Ui& ui;
  App& app;
  ModelForm& model;
  const EditorNames& names;

  std::string id(std::string_view part) const { return fmt("{}-{}", names.id, part); }
  std::string label(std::string words) const { return labelled_for(names, std::move(words)); }

  void say(Feedback::State state, std::string words) const {
    app.feedback.by_editor[names.id] = {state, std::move(words)};
  }

  template <class Request, class... More>
  void request(const Result<models::ModelSpec>& spec, const char* meanwhile, More... more) const {
    if (spec)
      enqueue(app, Request{begin_request(app.feedback, names.id, *spec, meanwhile), std::move(more)...});
    else
      say(Feedback::State::failed, describe(spec.error()));
  }
};

// In model_editor.cpp. Those that give a flag say whether the user changed anything.
bool secret_fields(const Editor& editor);
void stop_button(const Editor& editor);  // while a request is under way
void feedback_line(const Editor& editor);

// In endpoint_editor.cpp: all that stands between the provider and the settings.
void endpoint_fields(const Editor& editor);

}  // namespace demur::ui
