// The ways to look at a run: its result, and the tabs beside it. Each is one line of run_tabs.cpp.
#pragma once

#include <string>

#include "ui/app.hpp"

namespace demur::ui {

void run_tabs_view(Ui& ui, App& app);

}  // namespace demur::ui
