// How far several settings agree on the order of some models.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace demur::stats {

struct Concordance {
  double kendalls_w = 0;      // 1 where the orders are the same; corrected for ties
  double winner_entropy = 0;  // 0 where one model always leads, 1 where all lead equally often
  std::size_t settings = 0;   // those that ranked the models: one that ties them all says nothing
};

// `scores` holds a row for each setting and a column for each model. None where under two settings rank them.
std::optional<Concordance> concordance_of(std::span<const std::vector<double>> scores);

}  // namespace demur::stats
