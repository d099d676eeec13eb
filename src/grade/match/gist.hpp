// An accepted answer that is a whole sentence, which a reply seldom gives word for word.
#pragma once

#include <optional>

#include "grade/question.hpp"

namespace demur::grade {

struct Polarity {
  bool is_yes = false;
  bool is_explicit = false;  // by the word "yes" or "no"
  Range range;
};

// The yes or no that `tokens` open with.
std::optional<Polarity> opening_polarity(Tokens tokens, const Question& question);

// Likewise, or else whether the sentence that best says the question again affirms or denies it.
std::optional<Polarity> find_polarity(Tokens reply, const Question& question);

// It says the question again around its answer, or is long and ends as a sentence does.
bool is_sentence(Tokens form, const Question& question);

// Where `reply` has the figures of `form`, or if that has none, most of its new words.
std::optional<Range> find_gist(Tokens form, Tokens reply, const Question& question, double tolerance);

}  // namespace demur::grade
