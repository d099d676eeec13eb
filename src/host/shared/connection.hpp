// Questions to a provider outside a run. `spec` needs its provider and base_url.
// The caller opens the gate first, with `allow_host(spec.base_url)`.
#pragma once

#include <string>
#include <vector>

#include "host/platform/task.hpp"
#include "models/listing.hpp"

namespace demur::host {

// In order of id. Throws an Error that says what is wrong and how to fix it.
Task<std::vector<models::ListedModel>> list_models(models::ModelSpec spec, std::string key,
                                                   std::string page_origin = "");

// Sends one tiny chat, and gives a sentence that says it worked. Otherwise throws an Error that tells
// apart a bad key, an unknown model, a server that is down and a browser's block.
// `page_origin` is empty in the command.
Task<std::string> test_connection(models::ModelSpec spec, std::string key, std::string page_origin);

}  // namespace demur::host
