// Whether an attempt is right: does it mention an accepted answer, and if so, does it mean it.
#pragma once

#include <span>

#include "grade/graded_text.hpp"
#include "grade/match/answer_key.hpp"

namespace demur::grade {

// `correct` where the graded part is an accepted answer, letter for letter.
std::optional<Grade> grade_exact(const data::Item& item, const GradedText& text);

Grade grade_attempt(const data::Item& item, const GradedText& text, const Question& question,
                    std::span<const AnswerKey> keys, const RuleOptions& options);

}  // namespace demur::grade
