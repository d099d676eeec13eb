// A fault, in words that say what is wrong and how to fix it.
#pragma once

#include "base/result.hpp"
#include "models/wire.hpp"

namespace demur::models {

// For a request that got no response, a page is told nothing of why, so it asks once more with a probe.
struct Circumstances {
  bool sent_key = false;
  bool named_model = true;  // false for a request for the list of models
  std::string page_origin;  // empty in the command
  bool probe_answered = false;
};

Error diagnose(const ModelSpec& spec, const HttpResponse& response, const Fault& fault,
               const Circumstances& known);

}  // namespace demur::models
