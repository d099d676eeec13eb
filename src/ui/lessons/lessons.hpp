// The lessons' screens, and the controls that lessons share. Each lesson is in its benchmark's folder.
#pragma once

#include "ui/app.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {

// The list of lessons, or the one that the address names.
void lessons_view(Ui& ui, App& app);

// A number that lives in the address, so that a link keeps it.
struct Knob {
  const char* name;
  const char* label;
  double usual = 0;
  SliderRange range;
};

double value_of(App& app, const Knob& knob);
void set_value(App& app, const Knob& knob, double value);
void knob_slider(Ui& ui, App& app, const Knob& knob, const std::string& shown);

inline constexpr ColumnOptions kControlsAndChart{.stack_below = 760};

}  // namespace demur::ui
