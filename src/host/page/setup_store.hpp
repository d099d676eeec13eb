// Keeps the form across a reload. Event: `kept_setup`. Effect: `keep_in_tab`.
#pragma once

#include "host/page/page.hpp"

namespace demur::host {

// If it has changed, and is the user's own.
void store_setup(Page& page);

}  // namespace demur::host
