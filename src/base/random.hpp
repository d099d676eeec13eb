// Seeded randomness that is the same on every platform, which <random>'s distributions are not.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace demur {

// SplitMix64 (Steele, Lea and Flood, 2014).
struct Random {
  std::uint64_t state = 0;

  std::uint64_t next();
  double uniform();                      // in (0, 1), never 0 or 1
  std::size_t below(std::size_t bound);  // in [0, bound)
  double normal();
  double gamma(double shape);  // with scale 1
};

// A new seed from a seed and a label, so that each item or request has a stream of its own.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view label);

template <class Range>
void shuffle(Range& range, Random& random) {
  for (std::size_t size = std::size(range); size > 1; --size)
    std::swap(range[size - 1], range[random.below(size)]);
}

}  // namespace demur
