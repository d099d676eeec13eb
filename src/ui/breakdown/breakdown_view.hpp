// The Breakdown tab: the chosen result, by a column of the items.
#pragma once

#include "ui/app.hpp"

namespace demur::ui {

bool offers_breakdown(App& app);
void breakdown_view(Ui& ui, App& app);

}  // namespace demur::ui
