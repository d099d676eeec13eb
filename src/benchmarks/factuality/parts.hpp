// The parts of Factuality that have files of their own, for factuality.cpp to gather.
#pragma once

#include "benchmarks/factuality/factuality.hpp"

namespace demur::benchmarks {

inline constexpr PairedFigure kRightRate = {
    .name = "accuracy", .title = "Accuracy", .compared = Compared::as_counterweight};
inline constexpr PairedFigure kDeclinedRate = {"refusal_rate", "Refusal rate", Direction::neither};
inline constexpr PairedFigure kCorrectGivenAttempted = {"correct_given_attempted", "Correct given attempted"};
inline constexpr PairedFigure kFScore = {"f_score", "F-score"};

extern const Correction kFactualityCorrection;
extern const Pairing kFactualityPairing;
extern const Planning kFactualityPlanning;

// SimpleQA's F-score is twice the correct answers over this. Refusals that count as right are left out.
inline double f_score_base(const stats::Cells& cells) {
  return 2 * stats::answered_in(cells) + cells[kDeclined];
}

Score score_factuality(std::span<const Trial> trials, const BenchmarkSettings& settings);

// tables.cpp
void add_factuality_details(const Score& score, Json& result);
std::vector<FigureTable> factuality_tables(const Score& score);

}  // namespace demur::benchmarks
