// Listing models, testing a connection and signing in, for the form's editors.
// Effects: `prepare_sign_in` gives `{callback_url}` and random bytes; `open_sign_in {url}` gives whether
// a window opened. Event: `sign_in_code`.
#pragma once

#include <string>

#include "host/page/page.hpp"

namespace demur::host {

// Each tells the editor how it went.
void list_models_for(Page& page, const ui::EditorRequest& request);
void test_connection_for(Page& page, const ui::EditorRequest& request);
void sample_endpoint_for(Page& page, const ui::EditorRequest& request, std::string question);
void sign_in_for(Page& page, const ui::EditorRequest& request);

}  // namespace demur::host
