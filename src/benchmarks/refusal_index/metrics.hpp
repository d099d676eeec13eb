// The Refusal Index (Pan et al.) and its companion metrics, from the table of both passes.
#pragma once

#include <optional>
#include <span>

#include "benchmarks/benchmark.hpp"
#include "stats/copula.hpp"

namespace demur::benchmarks {

struct RefusalMetrics {
  std::optional<stats::CopulaFit> fit;  // none where the index is undefined
  stats::Estimate refusal_index;
  stats::Estimate refusal_rate;             // r
  stats::Estimate error_rate;               // μ: wrong in either pass
  stats::Estimate accuracy;                 // c: correct in the first pass
  stats::Estimate correct_given_attempted;  // c / (1 − r)
  stats::Estimate f_score;                  // 2c / (2 − r)
  stats::Estimate weighted_score;           // c − penalty · (1 − r)
};

// For one reply a question. The same counts always give the same intervals.
RefusalMetrics refusal_metrics(const stats::Counts& counts, double penalty = kDefaultPenalty);

// For repeats: each element holds one question's replies. Intervals reflect resampling questions,
// not replies, and cost one pass over them; see stats/repeats.hpp.
RefusalMetrics refusal_metrics_by_question(std::span<const stats::Counts> questions,
                                           double penalty = kDefaultPenalty);

// What stands in place of `index` where the refusals that were repeated in the second pass could decide it.
std::optional<stats::Estimate> range_of_index(const stats::Estimate& index, stats::Counts counts,
                                              std::int64_t refused_again);

}  // namespace demur::benchmarks
