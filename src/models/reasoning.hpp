#pragma once

#include "base/chat.hpp"

namespace demur::models {

// Moves what stands in <think> tags, or their like, from a reply's text to its reasoning.
// A chat template may have opened the tag, and a token limit may leave it unclosed. Control tokens that
// leaked into the text are dropped.
void move_reasoning_out(Reply& reply);

}  // namespace demur::models
