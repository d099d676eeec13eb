// An accepted answer that is one figure, against a reply that may show its working.
#pragma once

#include <optional>
#include <vector>

#include "grade/match/quantities.hpp"

namespace demur::grade {

// Where `reply` gives the value of `key`, whose words are `form`.
std::vector<Range> find_figure(const Quantity& key, Tokens form, Tokens reply, const Question& question,
                               double tolerance);

// The sentence in which a worked reply draws its conclusion, with a figure. Nothing for other replies.
std::optional<Range> find_conclusion(Tokens reply, const Question& question);

// Whether the figure is in an early sentence that says the question again, and so answers it before the
// working.
bool is_in_opening(Tokens reply, Range figure, const Question& question);

// Whether the figure is calculated with, as the 3 in "3 + 4 = 7" is.
bool is_operand(Tokens reply, Range figure);

}  // namespace demur::grade
