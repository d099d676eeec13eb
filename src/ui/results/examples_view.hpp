#pragma once

#include <span>
#include <string>

#include "report/examples.hpp"
#include "ui/kit/ui.hpp"

namespace demur::ui {

// Side by side where there is room. It goes inside a card, and leaves the title to the caller.
void examples_view(Ui& ui, const std::string& id, std::span<const report::Example> examples);

// The same in places of a fixed size, for replies that keep changing. Screen readers are not told of changes.
void live_examples_view(Ui& ui, const std::string& id, std::span<const report::Example> examples);

}  // namespace demur::ui
