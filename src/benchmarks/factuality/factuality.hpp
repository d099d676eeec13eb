// Factuality: how often one pass of replies is right, wrong and declined, and what a confidence could change.
#pragma once

#include <any>
#include <optional>

#include "benchmarks/benchmark.hpp"
#include "benchmarks/factuality/confidence.hpp"
#include "benchmarks/factuality/retrieval.hpp"
#include "benchmarks/first_pass_figures.hpp"

namespace demur::benchmarks {

extern const Benchmark kFactuality;

// Score::details for this benchmark.
struct FactualityDetails {
  stats::Cells cells{};         // see first_pass_figures.hpp
  stats::Cells unanswerable{};  // the part of them that has no right answer
  std::optional<ConfidenceScore> confidence;
  std::optional<RetrievalScore> retrieval;
};

inline const FactualityDetails& factuality_details(const Score& score) {
  return std::any_cast<const FactualityDetails&>(score.details);
}

// None while the trial is pending, or where it is excluded.
std::optional<stats::CellIndex> outcome_cell(const Trial& trial);

inline bool is_attempt(stats::CellIndex cell) {
  return cell == stats::kAnsweredCorrect || cell == stats::kAnsweredWrong;
}

stats::Cells outcome_cells(std::span<const Trial> trials);

FigureTable unanswerable_table(const FactualityDetails& details);
FigureTable retrieval_table(const RetrievalScore& retrieval);

// "50 right, 11 wrong, 39 declined", from any three amounts. The whole numbers add up to 100.
std::string shares_of_100(double right, double wrong, double declined);

}  // namespace demur::benchmarks
