#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// What a run still needs before its figures can be used: another grader, or a second pass. Each has a gap
// before it.
void needs_view(Ui& ui, App& app);

// What follows a run's finding: those needs, the sender's figures, and the way to its study.
void next_steps_view(Ui& ui, App& app);

}  // namespace demur::ui
