// Checking a run's grades, and choosing who gives them.
#pragma once

#include <string>

#include "ui/app.hpp"

namespace demur::ui {

void audit_view(Ui& ui, App& app);
bool offers_audit(App& app);

// Under a choice of grader: what `grader` means, where that is the rules and then a judge.
void both_graders_note(Ui& ui, const std::string& grader);

}  // namespace demur::ui
