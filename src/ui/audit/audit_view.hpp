// Checking a run's grades.
#pragma once

#include "ui/app.hpp"

namespace demur::ui {

void audit_view(Ui& ui, App& app);
bool offers_audit(App& app);

}  // namespace demur::ui
