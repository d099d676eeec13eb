// A confidence that a reply states of itself, as in "Paris. Confidence: 85%".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace demur::benchmarks {

struct StatedConfidence {
  double probability = 0;
  std::size_t begin = 0;  // its bytes in the reply
  std::size_t end = 0;
};

// The last one. It must end its line, and be "85%", "85", "0.85" or "8/10". A bare whole number from 1 to 10
// could be on any scale, and is not read.
std::optional<StatedConfidence> stated_confidence(std::string_view reply);

// The rest of the reply, with every byte in its place.
std::string without(std::string_view reply, const StatedConfidence& stated);

}  // namespace demur::benchmarks
