// The page's address and its links. Events: `address`, `browser`. Effects: `set_address`, `copy_text`.
#pragma once

#include "host/page/page.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {

Task<> start_linked_run(Page& page, report::Link link);
Task<> download_link_dataset(Page& page);
void make_link(Page& page, ui::PackLink action);
void copy_link(Page& page, const ui::CopyLink& action);

// Back returns to where the user was.
void go_to(Page& page, report::Address address);
// Back does not return to the address that it replaces.
void go_instead_to(Page& page, report::Address address);
// To the first screen, unless the form is in view already.
void go_home(Page& page);

// True if the file was the one that a link asks for.
bool take_link_file(Page& page, Outcome& event);

}  // namespace demur::host
