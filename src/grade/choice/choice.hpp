// Grades a reply to a multiple-choice question by the option that it picks.
#pragma once

#include <optional>

#include "grade/graded_text.hpp"

namespace demur::grade {

// Nothing unless the question lists options, an accepted answer is among them, and the reply picks some.
// The accepted answer may be a label, an option's text, or several labels that must all be picked.
// Where the question lists none, the accepted answer must be a letter and the reply must open with one.
std::optional<Grade> grade_choice(const data::Item& item, const GradedText& text, const Question& question);

}  // namespace demur::grade
