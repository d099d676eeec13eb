#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// Inside a card: the runs that stand beside the shown one, and the controls that add more. It may remove one,
// so call it before `runs_in_view`.
void other_runs_view(Ui& ui, App& app);

}  // namespace demur::ui
