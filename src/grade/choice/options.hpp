// The options that a multiple-choice question lists.
#pragma once

#include <string_view>
#include <vector>

namespace demur::grade {

struct Option {
  char label = 0;         // "a" or "1"
  std::string_view text;  // a view of the question
};

// The last run of two or more options labelled "A.", "A)", "(A)", "A:", "(1)" or "1)", in order, on one line
// or on several. Empty for other questions.
std::vector<Option> find_options(std::string_view question);

}  // namespace demur::grade
