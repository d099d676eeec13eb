// Reads the runs that the user sets beside the shown one.
#pragma once

#include "host/page/page.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {

void add_stored_run(Page& page, const ui::PastRun& past);

// False if the `file` event is not the picker's.
bool take_other_run_file(Page& page, const Outcome& event);

}  // namespace demur::host
