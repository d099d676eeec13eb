// An endpoint with a JSON shape of its own, such as a company's assistant.
#pragma once

#include <string_view>

#include "base/json_fwd.hpp"
#include "models/wire.hpp"

namespace demur::models {

// Whether a string of `body` has this blank: "question", "system" or "context".
bool has_blank(std::string_view body, std::string_view name);

// What the paths of a shape lead into. A stream's last values stand, and what is not JSON is one text.
Json endpoint_answer(std::string_view body);

// For a response with a status of success.
std::expected<Reply, Fault> read_endpoint_reply(const ModelSpec& spec, const HttpResponse& response);

}  // namespace demur::models
