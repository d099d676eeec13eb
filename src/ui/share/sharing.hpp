// A link that the user is making, to the shown run or to the form's set-up.
#pragma once

#include "report/links/link.hpp"

namespace demur::ui {

struct App;

struct Sharing {
  bool open = false;
  std::string kind = "result";  // or "run"
  bool with_questions = false;

  std::string made_from;  // the choices behind what follows

  std::uint32_t ticket = 0;  // of the latest PackLink action
  std::vector<std::string> holds;
  Result<std::string> url;  // empty while it is being packed

  std::string copied;  // what came of copying it
};

// Each does nothing unless a choice has changed.
Sharing& refreshed_run_sharing(App& app);
Sharing& refreshed_form_sharing(App& app);

}  // namespace demur::ui
