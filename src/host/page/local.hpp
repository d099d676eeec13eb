// Local models in the page. web/page/local-models.js has the effects of host/shared/local_models.hpp, and
// `gpu_adapter`, `engine_gauge`, `name_folder`, `model_begin` and `model_cancel`. It sends `device`, `folder`
// and `hash_progress`.
#pragma once

#include <string>

#include "host/page/page.hpp"
#include "host/shared/local_models.hpp"

namespace demur::host {

// Asks the browser for its adapter.
void find_gpu(Page& page);

// Times the engine's kernels on "gpu" or "cpu", with no model.
void gauge_device(Page& page, const std::string& path);

void refresh_downloads(Page& page);
Task<> delete_download(Page& page, std::string name);

// Loads the experiment's local models, showing progress at `place`, and gives it back with their revisions.
// Gives nothing if the user cancels. Throws Error.
Task<std::optional<run::Experiment>> prepare_models(Page& page, run::Experiment experiment,
                                                    ui::Preparation::Place place);

// Stops a download, a load or the speed test.
void cancel_local(Page& page);

Task<> test_speed(Page& page);

}  // namespace demur::host
