// Invented names and values for one family of cases.
#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "data/invented/domain.hpp"

namespace demur::data {

template <class Range>
const auto& pick(const Range& range, Random& random) {
  return range[random.below(std::size(range))];
}

// Nothing it gives out contains, or is contained in, anything it gave before. So an answer never turns up
// in another snippet by accident.
struct Inventor {
  Random random;
  std::vector<std::string> taken;
  std::vector<std::pair<std::string_view, unsigned>> quantities;  // with their units

  std::string name();

  // Names that begin alike, yet differ by a whole ending: similar, and not a misspelling.
  std::vector<std::string> similar_names(std::size_t count);

  // The value as a snippet writes it, then the other forms that a right answer may take.
  std::vector<std::string> value(const ValueRange& range);
};

}  // namespace demur::data
