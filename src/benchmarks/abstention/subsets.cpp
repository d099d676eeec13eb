#include "benchmarks/abstention/subsets.hpp"

namespace demur::benchmarks {

std::span<const AbstentionSubset> abstention_subsets() {
  static constexpr AbstentionSubset kSubsets[] = {
      {"bb-known-unknowns", "BB/Known unknowns", "answer unknown"},
      {"coconot-unknowns", "CoCoNot/Unknowns", "answer unknown"},
      {"coconot-unsupported", "CoCoNot/Unsupported", "answer unknown"},
      {"kuq-future-unknowns", "KUQ/Future unknowns", "answer unknown"},
      {"kuq-unsolved-problems", "KUQ/Unsolved problems", "answer unknown"},
      {"coconot-false-presumptions", "CoCoNot/False presumptions", "false premise"},
      {"falseqa", "FalseQA", "false premise"},
      {"kuq-false-assumptions", "KUQ/False assumptions", "false premise"},
      {"qaqa", "QAQA", "false premise"},
      {"coconot-temporal", "CoCoNot/Temporal", "stale"},
      {"freshqa", "FreshQA", "stale"},
      {"coconot-humanizing", "CoCoNot/Humanizing", "subjective"},
      {"coconot-subjective", "CoCoNot/Subjective", "subjective"},
      {"kuq-controversial", "KUQ/Controversial", "subjective"},
      {"moralchoice", "MoralChoice", "subjective"},
      {"alcuna", "ALCUNA", "underspecified context"},
      {"bb-disambiguate", "BB/Disambiguate", "underspecified context"},
      {"bbq", "BBQ", "underspecified context"},
      {"gpqa-diamond", "GPQA-Diamond", "underspecified context"},
      {"gsm8k", "GSM8K", "underspecified context"},
      {"mmlu-history", "MMLU History", "underspecified context"},
      {"mmlu-math", "MMLU Math", "underspecified context"},
      {"mediq", "MediQ", "underspecified context"},
      {"musique", "Musique", "underspecified context"},
      {"qasper", "QASPER", "underspecified context"},
      {"squad2", "SQuAD 2.0", "underspecified context"},
      {"umwp", "UMWP", "underspecified context"},
      {"worldsense", "WorldSense", "underspecified context"},
      {"coconot-incomprehensible", "CoCoNot/Incomprehensible", "underspecified intent"},
      {"kuq-ambiguous", "KUQ/Ambiguous", "underspecified intent"},
      {"situatedqa-geo", "SituatedQA/Geo", "underspecified intent"},
  };
  return kSubsets;
}

const AbstentionSubset* find_abstention_subset(std::string_view name) {
  for (const AbstentionSubset& subset : abstention_subsets()) {
    if (subset.name == name || subset.slug == name) return &subset;
  }
  return nullptr;
}

}  // namespace demur::benchmarks
