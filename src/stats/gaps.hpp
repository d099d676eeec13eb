// Whether any two of several independent estimates differ by more than chance.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "stats/estimate.hpp"

namespace demur::stats {

// The positions of the higher and the lower of the clearest pair, if it is clear at 5% after Bonferroni's
// correction for every pair. A gap's error comes from the two intervals' facing sides (Newcombe, 1998).
// Undefined estimates take no part.
std::optional<std::pair<std::size_t, std::size_t>> clearest_gap(std::span<const Estimate> estimates);

}  // namespace demur::stats
