// How two figures go together: across models, or across replies.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/influence.hpp"

namespace demur::stats {

inline constexpr std::size_t kLeastForCorrelation = 4;

// Pearson's r with Fisher's interval. Undefined for too few pairs, or where either side is constant.
Estimate pearson_correlation(std::span<const double> x, std::span<const double> y);

// A one-way analysis of variance.
struct GroupEffect {
  double share = 0;  // of the variance that lies between the groups: η²
  double p = 1;
};

// None without two groups and some variance within them.
std::optional<GroupEffect> group_effect(std::span<const std::vector<double>> groups);

struct ScoredCase {
  double score = 0;
  bool positive = false;
  std::uint32_t cluster = 0;  // small numbers from 0
};

// The chance that a positive case scores above a negative one, with ties as half. The interval reflects
// resampling whole clusters (Obuchowski, 1997). Undefined without both kinds of case.
Estimate clustered_auroc(std::vector<ScoredCase> cases);

// The same area. There must be both kinds of case.
Influenced influenced_auroc(std::vector<ScoredCase> cases);

}  // namespace demur::stats
