#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// The Compare tab: the shown run's results, and those of other runs, paired item by item.
void compare_view(Ui& ui, App& app);

}  // namespace demur::ui
