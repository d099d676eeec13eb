// The fields for keys and secret headers.
#pragma once

#include <string>

#include "ui/app.hpp"

namespace demur::ui {

// The field's id holds the slot, so that text typed for one host can never be taken for another's.
bool key_field(Ui& ui, App& app, const std::string& id, const std::string& label, const std::string& slot,
               const std::string& placeholder);

// A field for each secret of the experiment's models and judge. `keys_for` reads them.
void ask_for_keys(Ui& ui, App& app, const run::Experiment& experiment);

}  // namespace demur::ui
