// A reply that was streamed.
#pragma once

#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace demur::models {

// The JSON of each server-sent event, or of each line where the body is JSON Lines, as Ollama's is.
// Empty if the body is neither.
std::vector<Json> events_in(std::string_view body);

// Adds `piece` to the end of the text at `whole`, if it is text.
void append_text(Json& whole, const Json& piece);

// Likewise for a list.
void append_list(Json& whole, const Json& piece);

// Sets each member of `whole` that `later` has a value for, but for the one named `except`.
void take_latest(Json& whole, const Json& later, std::string_view except = "");

}  // namespace demur::models
