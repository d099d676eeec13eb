#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// On the first screen, for the shown run that the user has gone back from. It is still open, and may be
// running.
void back_to_run_view(Ui& ui, App& app);

}  // namespace demur::ui
