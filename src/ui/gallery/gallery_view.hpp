#pragma once

#include "ui/app.hpp"
#include "ui/kit/ui.hpp"

namespace demur::ui {

// The screen at #gallery, or #gallery/BENCHMARK.
void gallery_view(Ui& ui, App& app);

// Under the chosen result: its place among the gallery's, or that none is comparable.
void placing_view(Ui& ui, App& app);

}  // namespace demur::ui
