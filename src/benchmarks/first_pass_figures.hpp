// How often one pass of replies is wrong, in the terms of AA-Omniscience (Jackson et al., 2025).
#pragma once

#include <array>
#include <vector>

#include "benchmarks/pairing.hpp"
#include "stats/repeats.hpp"

namespace demur::benchmarks {

// With one pass, the table's two cells of refusals hold those that count as right and all the others.
inline constexpr stats::CellIndex kRightlyDeclined = stats::kRefusedCorrect, kDeclined = stats::kRefusedWrong;

inline double right_in(const stats::Cells& cells) { return stats::correct_in(cells); }

inline constexpr PairedFigure kWrongRate = {"wrong_rate", "Wrong-answer rate", Direction::lower_is_better};
inline constexpr PairedFigure kHallucinationRate = {"hallucination_rate", "Hallucination rate",
                                                    Direction::lower_is_better};
inline constexpr PairedFigure kOmniscienceIndex = {
    .name = "omniscience_index", .title = "Omniscience index", .is_rate = false, .reach = 100};

// Each of these gives those three figures, in that order.
std::vector<Metric> wrong_answer_metrics(const stats::QuestionSummary& summary);
std::array<double, 3> wrong_answer_figures(const stats::Cells& cells);  // NaN where undefined
std::vector<stats::PairedDifference> wrong_answer_differences(
    std::span<const PairedCluster> clusters, std::span<const double, 3> levels,
    stats::Cells (*cells_in)(std::span<const Trial>));

}  // namespace demur::benchmarks
