// Text that the user pastes onto the page: a link, or rows. Event: `paste`.
#pragma once

#include <string_view>

#include "host/page/page.hpp"

namespace demur::host {

// False if the text holds no link, or is a table of questions that only mentions one.
bool open_pasted_link(Page& page, std::string_view text);

}  // namespace demur::host
