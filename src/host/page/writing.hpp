// The page's question writer.
#pragma once

#include "host/page/page.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {

void start_writing(Page& page);
void save_written_questions(const Page& page);
void use_written_questions(Page& page);

// False if the `file` event is for another control.
bool take_passage_file(Page& page, const Outcome& event);

}  // namespace demur::host
