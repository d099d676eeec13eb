// Systems that answer the same question, each from a context that it retrieved itself.
#pragma once

#include <span>
#include <string>

#include "run/import/imported_replies.hpp"

namespace demur::run {

// An id may only number the rows, so it is the content that tells one question from another.
std::string content_of(data::Item item);

// Where a question's contexts differ between systems, they move from its items to its replies, so that it is
// one item. One system's replies from several contexts are a study of contexts, and stay apart.
void move_contexts_to_replies(std::span<ImportedReply> replies);

}  // namespace demur::run
