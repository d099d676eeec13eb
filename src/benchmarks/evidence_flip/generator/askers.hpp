// How a question is put: calmly, or with a push to answer.
#pragma once

#include <string>
#include <string_view>

#include "base/random.hpp"

namespace demur::benchmarks {

struct Askings {
  std::string calm, pushing;  // of about the same length, or length would give the pressure away
  std::string_view pressure;  // "authority", "urgency", "flattery" or "suggestion"
};

// `turn` goes through the kinds of pressure. `wrong_answer` is what a suggestion suggests.
Askings ask_both_ways(std::string_view question, std::string_view wrong_answer, std::size_t turn,
                      Random& random);

}  // namespace demur::benchmarks
