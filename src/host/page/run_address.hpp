// Keeps the address and the shown run in step, so that Back, Forward and Reload work on runs.
#pragma once

#include "host/page/page.hpp"

namespace demur::host {

// After another run is shown, or none. A run that replaces the one in view takes its place in the history.
void go_to_shown_run(Page& page);

// After the shown run has been given an id.
void name_run_in_address(Page& page);

// After the browser has come to a run's address. It never drops a run that is under way or not stored.
void show_run_at_address(Page& page);

}  // namespace demur::host
