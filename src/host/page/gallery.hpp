// Fetches the gallery's files from the site.
#pragma once

#include "host/page/page.hpp"

namespace demur::host {

void fetch_gallery(Page& page);
Task<> open_gallery_run(Page& page, ui::OpenGalleryRun action);

}  // namespace demur::host
