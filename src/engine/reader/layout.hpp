// How texts are laid out for each of the reader's heads. reader/layout.py does the same for training.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace demur::engine {

using TokenIds = std::span<const std::uint32_t>;

struct MarkedToken {
  std::uint32_t id = 0;
  int mark = 0;  // which text it is from, and which other texts have it too

  bool operator==(const MarkedToken&) const = default;
};

// A long reply takes its stand at its start or its end, so its middle is left out.
std::vector<MarkedToken> stance_layout(TokenIds reply);

std::vector<MarkedToken> match_layout(TokenIds question, TokenIds answer, TokenIds reply);

}  // namespace demur::engine
