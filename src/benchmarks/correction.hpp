// What a benchmark must say for its figures to be corrected by a checked sample of its grades.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "stats/cells.hpp"

namespace demur::benchmarks {

// What an attempt at an item can be. One that cannot be correct is in the cell of wrong answers.
enum ItemKind : std::size_t { kCheckable, kUncheckable, kUnanswerable, kItemKinds };

// The true counts of one subset, by the kind of item. A refusal that has no guess is in the cell of wrong
// guesses.
using TrueCounts = std::array<stats::Cells, kItemKinds>;

struct Correction {
  ItemKind (*kind_of)(const Trial& trial);
  // One for each of Score::metrics; NaN where it is undefined.
  std::vector<double> (*figures)(std::span<const TrueCounts> subsets, const BenchmarkSettings& settings);
  // The finding, in plain words.
  std::string (*read)(std::span<const Metric> metrics);
  std::span<const std::string_view> needing_guesses;  // the names of the metrics that rest on the second pass
};

// Where every item has an answer to check, unless none is right.
inline ItemKind short_answer_kind(const Trial& trial) {
  return data::has_no_right_answer(*trial.item) ? kUnanswerable : kCheckable;
}

inline double ratio_or_nan(double part, double whole) { return whole > 0 ? part / whole : NAN; }

}  // namespace demur::benchmarks
