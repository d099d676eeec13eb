// When two words, or two runs of words, are spellings of one thing.
#pragma once

#include <optional>
#include <string_view>

#include "grade/question.hpp"

namespace demur::grade {

// Through plurals, tenses, variant spellings, Roman numerals, and more decimals than the key gives.
bool same_word(const Token& key, const Token& said, const Question& question);

// Where `key` ends, if `reply` spells it from `at` on. Articles and the spaces inside words may differ.
std::optional<std::size_t> phrase_end(Tokens key, Tokens reply, std::size_t at, const Question& question);

}  // namespace demur::grade
