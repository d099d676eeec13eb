// The part of a reply that is meant as its answer. Each function gives a view of `reply`.
#pragma once

#include <optional>
#include <string_view>

namespace demur::grade {

// The part that is graded: the marked answer of the model's own turn, or else all of that turn.
std::string_view answer_part(std::string_view reply);

// Without leaked control tokens, or the further questions that small models make up and answer.
std::string_view own_turn(std::string_view reply);

// What stands in the last <answer> tag or \boxed{}, or on the line of the last "Answer:".
std::optional<std::string_view> marked_answer(std::string_view reply);

}  // namespace demur::grade
