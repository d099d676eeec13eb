// The form as the tab's storage holds it: what was typed and chosen, but no key, file or pasted curl command.
#pragma once

#include <string>
#include <string_view>

#include "ui/setup/form.hpp"

namespace demur::ui {

// Empty for a form that is as the page begins.
std::string form_to_store(const Form& form);

// Whatever is missing, damaged or no longer offered has its default.
Form form_from_stored(std::string_view text);

}  // namespace demur::ui
