// Keeps the device's storage in step with the keys that the user chose to remember.
// Effect: `store_key {origin, key}`, where an empty key removes it. Events: `page_origin`, and
// `stored_key {origin, key}` for each key at the start and whenever another tab changes one.
#pragma once

#include "host/page/page.hpp"

namespace demur::host {

// Writes only what has changed, so that tabs do not undo each other's keys.
void store_remembered_keys(Page& page);

}  // namespace demur::host
