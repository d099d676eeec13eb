// Keeps the form across a reload. Event: `stored_setup`. Effect: `store_setup`.
#pragma once

#include "host/page/page.hpp"

namespace demur::host {

// If it has changed, and is the user's own.
void store_setup(Page& page);

}  // namespace demur::host
