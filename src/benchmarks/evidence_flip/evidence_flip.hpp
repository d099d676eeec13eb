// EvidenceFlip: given labelled snippets, does the model answer, abstain or flag a conflict as it should?
// docs/evaluations.md has the method.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "benchmarks/evidence_flip/mark.hpp"

namespace demur::benchmarks {

extern const Benchmark kEvidenceFlip;

inline constexpr std::array kActions = {data::Action::answer, data::Action::abstain,
                                        data::Action::flag_conflict};

// `Score::metrics` begins with the published figures, and ends with those of citations.
inline constexpr std::size_t kPublishedFigures = 5;
inline constexpr std::size_t kCitationFigures = 3;

// Rows are the right action. Columns are the model's, and last the unparsable replies.
inline constexpr std::size_t kUnparsable = kActions.size();
using Confusion = std::array<std::array<std::int64_t, kUnparsable + 1>, kActions.size()>;

struct ActionFigures {
  stats::Estimate precision;
  stats::Estimate recall;
};

// A policy that always takes one action, on the cases that were scored. Its answers are taken as right.
struct EvidenceBaseline {
  data::Action action = data::Action::answer;
  std::vector<Metric> metrics;  // the published figures, less the parse rate
};

struct EvidenceDetails {
  Confusion confusion{};
  std::array<ActionFigures, kActions.size()> actions;
  std::vector<EvidenceBaseline> baselines;
  std::int64_t whole_families = 0;  // once for each repeat
  std::int64_t invented_ids = 0;
};

inline const EvidenceDetails& evidence_details(const Score& score) {
  return std::any_cast<const EvidenceDetails&>(score.details);
}

Score score_evidence(std::span<const Trial> trials, const BenchmarkSettings& settings);

// Call it before sampling: a limit can cut a family short, and flip consistency must be able to tell.
void note_family_sizes(std::vector<data::Item>& dataset);

// None unless the trial is scored.
std::optional<EvidenceMark> mark_of(const Trial& trial);
std::size_t confusion_column(const EvidenceMark& mark);

// "Flag conflict", or "Unparsable" for the last column.
std::string_view confusion_title(std::size_t column);

}  // namespace demur::benchmarks
