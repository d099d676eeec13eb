// The part of a reply that is meant as its answer.
#pragma once

#include <optional>
#include <string_view>

namespace demur::grade {

// What stands in the last <answer> tag or \boxed{}, or on the line of the last "Answer:". A view of `reply`.
std::optional<std::string_view> marked_answer(std::string_view reply);

// Small models go on to make up further questions, and answer those.
std::string_view before_next_question(std::string_view reply);

}  // namespace demur::grade
