// An answer, word for word and not as part of something else.
#pragma once

#include <vector>

#include "grade/question.hpp"

namespace demur::grade {

// The places where `reply` spells out `form` word for word.
std::vector<Range> find_phrase(Tokens form, Tokens reply, const Question& question);

// Whether the words next to a match make it something else: "West Virginia", "one of", "1/2".
bool is_part_of_more(Tokens form, Tokens reply, Range range, const Question& question);

// An answer such as "In" or "A", which only an exact match can tell from prose.
bool is_everyday_word(Tokens form);

}  // namespace demur::grade
