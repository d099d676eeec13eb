#include "benchmarks/refusal_index/studies/rivals.hpp"

namespace demur::benchmarks {
namespace {

constexpr stats::RivalMetric kRivals[] = {
    {"refusal_index", "Refusal Index", false,
     [](const stats::Cells& cells, double) { return stats::index_of_rho(stats::fit_cells(cells)->rho); }},
    {"correct_given_attempted", "Correct given attempted", true,
     [](const stats::Cells& cells, double) {
       return cells[stats::kAnsweredCorrect] / stats::answered_in(cells);
     }},
    {"f_score", "F-score", true,
     [](const stats::Cells& cells, double) {
       return 2 * cells[stats::kAnsweredCorrect] / (stats::total_of(cells) + stats::answered_in(cells));
     }},
    {"weighted_score", "Weighted score", false,
     [](const stats::Cells& cells, double penalty) {
       return (cells[stats::kAnsweredCorrect] - penalty * stats::answered_in(cells)) / stats::total_of(cells);
     }},
};

}  // namespace

std::span<const stats::RivalMetric> rival_metrics() { return kRivals; }

}  // namespace demur::benchmarks
