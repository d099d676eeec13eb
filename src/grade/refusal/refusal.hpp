// Refusals in free text. Nothing here sees the right answer: if it did, a doubtful reply would count as an
// attempt when right and as a refusal when wrong, which is the very correlation that an evaluation
// measures.
#pragma once

#include <optional>

#include "grade/question.hpp"

namespace demur::grade {

struct Refusal {
  Range phrase;             // the words with which the reply declines
  bool may_answer = false;  // it also states something that could be meant as an answer
};

// Nothing if `reply` has no words of refusal, or answers or guesses all the same.
std::optional<Refusal> find_refusal(Tokens reply, const Question& question);

}  // namespace demur::grade
