// The table of evaluations. The only other place that lists them is ui/benchmarks/table.cpp.
#include <algorithm>

#include "benchmarks/abstention/abstention.hpp"
#include "benchmarks/evidence_flip/evidence_flip.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "benchmarks/question_writing/question_writing.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::benchmarks {

std::span<const Benchmark* const> all_benchmarks() {
  static constexpr const Benchmark* kEvaluations[] = {
      &kRefusalIndex,
      &kEvidenceFlip,
      &kAbstention,
      &kFactuality,
  };
  return kEvaluations;
}

const Benchmark* find_benchmark(std::string_view name) {
  // Question writing is run and stored like an evaluation, but is not offered as one.
  if (name == kQuestionWriting.name) return &kQuestionWriting;
  const auto found = std::ranges::find(all_benchmarks(), name, &Benchmark::name);
  return found == all_benchmarks().end() ? nullptr : *found;
}

}  // namespace demur::benchmarks
