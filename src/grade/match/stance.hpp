// Whether a reply that mentions an answer puts it forward.
#pragma once

#include <span>

#include "grade/match/answer_key.hpp"

namespace demur::grade {

enum class Stance { asserted, echoed, denied, overruled, one_of_several };

// `keys` are all the accepted answers: another of them is no rival.
Stance stance_of(Tokens reply, Range mention, const Question& question, std::span<const AnswerKey> keys);

}  // namespace demur::grade
