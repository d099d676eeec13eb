// Other forms of a proper name.
#pragma once

#include <vector>

#include "grade/question.hpp"

namespace demur::grade {

// Where `reply` gives `name` with words dropped, added, reordered or cut to initials, but none swapped for
// another.
std::vector<Range> find_name(Tokens name, Tokens reply, const Question& question);

bool is_particle(const Token& token);  // "de", "van"

// A word that says what kind of thing is named, such as "river" or "university".
bool is_generic(const Token& token);

// A word that makes a name another's, such as "north" or "new".
bool is_distinguishing(const Token& token);

}  // namespace demur::grade
