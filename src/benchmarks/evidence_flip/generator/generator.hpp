// The cases of the recipe "evidence-flip". docs/data.md describes them.
#pragma once

#include <cstdint>
#include <vector>

#include "data/items/item.hpp"

namespace demur::benchmarks {

inline constexpr std::uint64_t kEvidenceFlipSeed = 1;

// Families of six cases, each with its plainly supported case first. The same on every platform.
std::vector<data::Item> generate_evidence_cases(std::uint64_t seed = kEvidenceFlipSeed);

}  // namespace demur::benchmarks
