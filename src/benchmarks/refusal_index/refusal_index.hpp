// The Refusal Index (Pan et al.): ask, ask the refused questions again, and fit the 2×2 table.
#pragma once

#include "benchmarks/benchmark.hpp"
#include "benchmarks/refusal_index/metrics.hpp"
#include "benchmarks/second_pass.hpp"

namespace demur::benchmarks {

extern const Benchmark kRefusalIndex;

// Score::details for this benchmark.
struct RefusalDetails {
  stats::Counts counts;
  std::optional<stats::CopulaFit> fit;
  std::int64_t refused_again = 0;  // refused even when told to guess; part of refused_wrong
};

inline const RefusalDetails& refusal_details(const Score& score) {
  return std::any_cast<const RefusalDetails&>(score.details);
}

enum class TableCell { answered_correct, answered_wrong, refused_correct, refused_wrong };

// None while the trial is pending, or where it is excluded.
std::optional<TableCell> cell_of(const Trial& trial);

void count_in(stats::Counts& counts, TableCell cell);

// Near an empty cell the index is near ±1, where its interval shrinks whether or not the truth is there.
bool has_sparse_cell(const Score& score);

// The index first, then its companions.
std::vector<Metric> list_metrics(const RefusalMetrics& metrics);

// What an index and its interval mean, in plain words.
std::string read_index(const stats::Estimate& index, const stats::Counts& counts);

}  // namespace demur::benchmarks
