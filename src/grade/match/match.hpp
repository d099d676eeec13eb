// Where a reply mentions an accepted answer. Whether it means it is for stance.hpp.
#pragma once

#include <vector>

#include "grade/match/answer_key.hpp"

namespace demur::grade {

// Where `reply` has `form` word for word, or else gives the same date, number, name or description in another
// way.
std::vector<Range> find_form(Tokens form, Tokens reply, const Question& question);

std::vector<Range> find_in_range(NumberRange range, Tokens reply, const Question& question);

}  // namespace demur::grade
