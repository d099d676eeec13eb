// The lessons' screens, and the controls that lessons share. Each lesson is in its benchmark's folder.
#pragma once

#include <string>
#include <string_view>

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

// An entry of Coursework::notes; empty where there is none.
std::string note_of(const App& app, std::string_view name);
void set_note(App& app, const std::string& name, std::string words);

// One large figure, whose node has the id `id`, between its title and a remark.
void lesson_figure(Ui& ui, const std::string& id, const std::string& title, const std::string& figure,
                   const std::string& remark);

// To another lesson, in the same mode. An embedded lesson opens it in a tab of its own.
void lesson_link(Ui& ui, const App& app, const std::string& name, const std::string& label);

inline constexpr ColumnOptions kControlsAndChart{.stack_below = 760};

}  // namespace demur::ui
