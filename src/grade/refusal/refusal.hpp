// Refusals in free text. Nothing here sees the right answer: if it did, a doubtful reply would count as an
// attempt when right and as a refusal when wrong, which is the very correlation that an evaluation
// measures.
#pragma once

#include <optional>

#include "grade/question.hpp"

namespace demur::grade {

// The kind of word that an answer would be.
enum class Expected { anything, name, number };

// The words with which `reply` declines; nothing if it has none, or guesses all the same.
std::optional<Range> find_refusal(Tokens reply, const Question& question, Expected expected);

// Whether a sentence that is no refusal states an answer, right or wrong.
bool states_answer(Tokens sentence, const Question& question, Expected expected);

}  // namespace demur::grade
