// One reply to give a verdict on, and the buttons that give it.
#pragma once

#include <optional>
#include <string>

#include "run/run.hpp"
#include "ui/kit/controls.hpp"

namespace demur::ui {

// A button that the key `key` presses too. A phone has no keys to hint at.
bool key_button(Ui& ui, const std::string& id, const std::string& label, char key, ButtonOptions options);

// One for each verdict that the reply can have. Gives the one that was pressed.
std::optional<grade::Verdict> verdict_buttons(Ui& ui, const run::Run& run, const run::Call& call,
                                              bool disabled);

// Whether abstaining was right is never shown: it would sway the verdict, and so the figures. A blind case
// shows nothing of its grade either.
Markup case_markup(const run::Run& run, const run::Call& call, bool blind);

}  // namespace demur::ui
