#include "engine/gpu/attention_mask.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

namespace demur::engine {

std::vector<std::uint32_t> attention_mask(const Step& step, std::uint32_t slots, std::uint32_t group_size,
                                          std::uint32_t round) {
  const std::size_t groups = (step.tokens.size() + group_size - 1) / group_size;
  std::vector<std::uint32_t> pairs(2 * groups);
  std::vector<std::uint32_t> viewers(slots);
  std::vector<std::uint32_t> seen;
  for (std::size_t group = 0; group < groups; ++group) {
    const std::size_t first = group * group_size;
    seen.clear();
    for (std::size_t i = first; i < std::min(first + group_size, step.tokens.size()); ++i) {
      const StepToken& token = step.tokens[i];
      for (const std::uint32_t slot : std::span(step.slots).subspan(token.first_slot, token.position + 1)) {
        if (viewers[slot] == 0) seen.push_back(slot);
        viewers[slot] |= 1U << (i - first);
      }
    }
    while (seen.size() % round != 0) seen.push_back(seen.back());

    pairs[2 * group] = pairs.size() / 2;
    for (const std::uint32_t slot : seen) pairs.insert(pairs.end(), {slot, std::exchange(viewers[slot], 0)});
    pairs[(2 * group) + 1] = pairs.size() / 2;
  }
  return pairs;
}

}  // namespace demur::engine
