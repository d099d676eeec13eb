// What a question asks for, as far as its words tell.
#pragma once

#include <string_view>
#include <vector>

#include "grade/text/normalize.hpp"

namespace demur::grade {

// The kind of word that an answer would be.
enum class Expected { anything, name, number };

struct Question {
  std::vector<Token> tokens;
  std::vector<std::string_view> stems;  // sorted; views of `tokens`, so a Question is never copied
  std::vector<std::string_view> topic;  // likewise, of its content words, once each
  bool person = false;
  bool full_name = false;
  bool place = false;
  bool several = false;  // "which two", "the city and the country"
  bool quantity = false;
  bool time = false;
  bool day = false;
  bool month = false;
  bool yes_or_no = false;
  int scale = 0;  // 6 for "in millions"
  Expected expected = Expected::anything;

  explicit Question(std::string_view text);
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;

  bool has(const Token& token) const;

  // A content word that the question does not have.
  bool is_news(const Token& token) const;
};

// The share of the question's content words that `clause` says again. A few are enough of a long question.
double share_restated(Tokens clause, const Question& question);

}  // namespace demur::grade
