// A model writes a question from each passage, after PreciseWikiQA (Bang et al., 2025). It fills in a
// `Benchmark` so that it is run, stored and resumed as an evaluation is, but it measures nothing and is not
// offered as one.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

// With a judge, that model must also reach the answer from the question and the passage.
extern const Benchmark kQuestionWriting;

struct Reject {
  std::string passage;  // its id
  std::string reason;
  std::string reply;
};

// Score::details. Every passage that has its reply is in one of the two.
struct WritingDetails {
  std::vector<data::Item> kept;  // each with its passage as its context
  std::vector<Reject> rejects;
};

inline const WritingDetails& writing_details(const Score& score) {
  return std::any_cast<const WritingDetails&>(score.details);
}

// The question file, as JSON Lines. Without context, a passage stays as the column "source_text".
std::string questions_file(const WritingDetails& details, const std::string& writer, bool with_context);

}  // namespace demur::benchmarks
