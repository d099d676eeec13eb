// The line under a model editor's buttons, which says how its latest request went.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "models/model.hpp"

namespace demur::ui {

// A request to a provider, outside any run.
struct EditorRequest {
  std::string editor;  // its id
  models::ModelSpec spec;
  std::uint32_t number = 0;
};

struct Feedback {
  enum class State { waiting, worked, failed };

  State state = State::waiting;
  std::string words;
  std::uint32_t request = 0;
  std::string answer;  // an endpoint's, until its editor takes it
};

struct EditorFeedback {
  std::map<std::string, Feedback> by_editor;  // an entry is removed when what it speaks of is edited
  std::uint32_t requests = 0;
};

// Shows `meanwhile` until the request is answered.
EditorRequest begin_request(EditorFeedback& feedback, const std::string& editor, models::ModelSpec spec,
                            std::string meanwhile);

// Dropped if the editor has changed or asked again since: it would speak of something else.
void end_request(EditorFeedback& feedback, const EditorRequest& request, Feedback::State state,
                 std::string words, std::string answer = "");

}  // namespace demur::ui
