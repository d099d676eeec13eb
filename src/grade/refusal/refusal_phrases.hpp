// The ways in which English declines to answer.
#pragma once

#include <vector>

#include "grade/text/normalize.hpp"

namespace demur::grade {

struct RefusalPhrase {
  Range range;
  bool is_firm = false;  // "I don't know", as against "I'm not sure", which often comes with an answer
};

std::vector<RefusalPhrase> find_refusal_phrases(Tokens reply);

}  // namespace demur::grade
