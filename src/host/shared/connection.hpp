// Questions to a provider outside a run. `spec` needs its provider and base_url.
// The caller opens the gate first, with `allow_host(spec.base_url)`.
#pragma once

#include <string>
#include <vector>

#include "host/platform/task.hpp"
#include "models/listing.hpp"

namespace demur::host {

// Who asks, and of whom.
struct Inquiry {
  models::ModelSpec spec;
  models::Secrets secrets;
  std::string page_origin;  // empty in the command
  std::string group;        // for `cancel_requests`
};

// In order of id. Throws an Error that says what is wrong and how to fix it.
Task<std::vector<models::ListedModel>> list_models(Inquiry inquiry);

// Sends one tiny chat, and gives a sentence that says it worked. Otherwise throws an Error that tells
// apart a bad key, an unknown model, a server that is down and a browser's block.
Task<std::string> test_connection(Inquiry inquiry);

// Asks an endpoint one question, and gives all that it answered, as JSON. It throws likewise.
Task<std::string> sample_endpoint(Inquiry inquiry, std::string question);

}  // namespace demur::host
