// The graders that a run has had, and the one that it is changing to.
#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// Each is nothing where there is nothing to show, and otherwise has a gap before it.

// The chosen result under each grader, with a way back to each.
void graders_view(Ui& ui, App& app);

// A regrade that is not whole yet, and what can be done about it.
void regrading_view(Ui& ui, App& app);

}  // namespace demur::ui
