// Sets of words, and the English that the rules share.
#pragma once

#include <string_view>
#include <unordered_set>

#include "grade/text/normalize.hpp"

namespace demur::grade {

// Views its text, which must outlive it.
struct Words {
  std::unordered_set<std::string_view> set;

  explicit Words(std::string_view spaced);
  bool has(std::string_view word) const { return set.contains(word); }
};

// For a handful of words, where a set is not worth building.
bool is_one_of(std::string_view word, std::string_view spaced);

bool is_article(std::string_view word);
bool is_function_word(std::string_view word);
bool is_title(std::string_view word);  // "dr", "sir", "jr"

// One of the words that carry an answer.
inline bool is_content(const Token& token) {
  return token.number || (token.shape == Shape::upper && !is_article(token.text)) ||
         !is_function_word(token.text);
}

inline bool is_capitalised(const Token& token) { return token.shape != Shape::lower; }

char32_t first_letter(const Token& token);

// Whether any token is one of the words in `spaced`.
bool mentions(Tokens tokens, std::string_view spaced);

// "Therefore, …" or "In summary, …".
bool opens_conclusion(Tokens sentence);

bool is_country(Tokens tokens);

// One name for each unit of measure ("km" for "kilometres"); empty for other words.
std::string_view unit_named(std::string_view word);

// Likewise for units, common abbreviations and British spellings.
std::string_view abbreviated(std::string_view word);

// The start that a word shares with its plural and its tenses: "bake" and "baking" give "bak".
std::string_view stem(const Token& token);

}  // namespace demur::grade
