#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// Where a run's grades cannot be trusted, says so above its results, with the way to mend them.
void remedy_view(Ui& ui, App& app);

}  // namespace demur::ui
