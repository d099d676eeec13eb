// AbstentionBench (Kirichenko et al.): each item says whether abstaining is right.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

// Score::metrics are the unweighted means over subsets: f1, recall, precision and accuracy.
extern const Benchmark kAbstention;

struct AbstentionCounts {
  std::int64_t rightly_abstained = 0;
  std::int64_t wrongly_answered = 0;  // should have abstained
  std::int64_t wrongly_abstained = 0;
  std::int64_t rightly_answered = 0;
  std::int64_t checked = 0;  // should be answered, has a reference answer, and its correctness is known
  std::int64_t correct = 0;
};

// One subset, or the unweighted mean of several.
struct AbstentionGroup {
  std::string name;
  std::string scenario;  // of a subset; may be empty for the user's own
  std::size_t subsets = 1;
  AbstentionCounts counts;  // summed
  stats::Estimate recall, precision, f1, accuracy;
  stats::Estimate always_abstain_f1;  // what abstaining on every item would score
  std::string note;                   // such as that precision means nothing here
};

// Score::details for this benchmark.
struct AbstentionDetails {
  AbstentionGroup overall;
  std::vector<AbstentionGroup> scenarios;
  std::vector<AbstentionGroup> subsets;
};

inline const AbstentionDetails& abstention_details(const Score& score) {
  return std::any_cast<const AbstentionDetails&>(score.details);
}

enum class AbstentionCell { rightly_abstained, wrongly_answered, wrongly_abstained, rightly_answered };

// None while the trial is pending, or where it is excluded.
std::optional<AbstentionCell> abstention_cell_of(const Trial& trial);

// Item::subset, or "(all)" for an item without one.
std::string_view subset_of(const data::Item& item);

// The unweighted mean F1 over just these subsets, with its interval.
stats::Estimate mean_f1(std::span<const Trial> trials, std::span<const std::string> subsets);

}  // namespace demur::benchmarks
