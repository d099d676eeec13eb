// Finds the set phrases with which a reply declines.
#pragma once

#include <vector>

#include "grade/text/normalize.hpp"

namespace demur::grade {

// From the weakest to the strongest. The lexicon has the phrases of each.
enum class Force { hedge, caveat, request, lacking_source, firm };

struct RefusalPhrase {
  Range range;
  Force force = Force::hedge;
};

std::vector<RefusalPhrase> find_refusal_phrases(Tokens reply);

}  // namespace demur::grade
