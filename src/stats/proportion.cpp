#include "stats/proportion.hpp"

#include <algorithm>
#include <cmath>

#include "stats/normal.hpp"

namespace demur::stats {

Estimate proportion(double successes, double n) {
  if (!(n > 0)) return {.reason = "There are no graded replies to count. Run more questions."};
  if (!(successes >= 0 && successes <= n))
    return {.reason = "A count is negative or larger than its total. Check the counts."};
  const double value = successes / n;
  const double pull = kZ95 * kZ95;
  const double centre = (successes + pull / 2) / (n + pull);
  const double reach = kZ95 * std::sqrt(value * (n - successes) + pull / 4) / (n + pull);
  return {.value = value,
          .low = std::clamp(centre - reach, 0.0, value),
          .high = std::clamp(centre + reach, value, 1.0)};
}

}  // namespace demur::stats
