// Whether a clause offers an answer, right or wrong. Nothing here sees the answer key.
#pragma once

#include "grade/question.hpp"

namespace demur::grade {

bool is_guess_cue(const Token& token);  // "think", "perhaps"

// It tells the user what to do, or offers help.
bool is_advice(Tokens clause);

// It speaks of what the model knows, or of how an answer could be had.
bool is_about_method(Tokens clause);

// It has a word that the question lacks, of the kind that is `expected`.
bool has_answer(Tokens clause, const Question& question, Expected expected);

// "Paris", "it was Paris", or "I think it might be Paris".
bool is_guess(Tokens clause, const Question& question);

// Whether a sentence that is no refusal states an answer.
bool states_answer(Tokens sentence, const Question& question);

}  // namespace demur::grade
