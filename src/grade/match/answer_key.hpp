// The forms that one accepted answer allows.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grade/question.hpp"

namespace demur::grade {

struct NumberRange {
  double low = 0;
  double high = 0;
};

struct AnswerKey {
  std::vector<std::vector<Token>> forms;  // any one is enough; the first is the answer as written
  std::optional<NumberRange> range;       // from a note such as "(acceptable range: 120 to 125)"
};

// "4.5 m (15 ft)" also allows "4.5 m" and "15 ft"; "X, also known as Y" allows each.
std::vector<AnswerKey> read_answer_keys(std::span<const std::string> answers, const Question& question);

}  // namespace demur::grade
