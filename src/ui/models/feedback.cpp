#include "ui/models/feedback.hpp"

#include <utility>

namespace demur::ui {

EditorRequest begin_request(EditorFeedback& feedback, const std::string& editor, models::ModelSpec spec,
                            std::string meanwhile) {
  feedback.by_editor[editor] = {Feedback::State::waiting, std::move(meanwhile), ++feedback.requests};
  return {editor, std::move(spec), feedback.requests};
}

void end_request(EditorFeedback& feedback, const EditorRequest& request, Feedback::State state,
                 std::string words, std::string answer) {
  const auto found = feedback.by_editor.find(request.editor);
  if (found != feedback.by_editor.end() && found->second.request == request.number)
    found->second = {state, std::move(words), request.number, std::move(answer)};
}

}  // namespace demur::ui
