// A few of a result's exchanges, as plain data, so that a reader sees what the figures count.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "run/run.hpp"
#include "run/sample.hpp"

namespace demur::report {

struct Example {
  std::string kind;                           // "A needless refusal"
  std::optional<benchmarks::ReplyTone> tone;  // none for a reply of no kind, such as one not yet graded
  std::string question;
  std::string reference;  // "Answer: 4" or "Should abstain"
  std::string reply;
  std::string forced_reply;  // empty where it was not told to guess
  std::string context;       // or the evidence, a snippet to a line
  std::string doubt;         // why the grader may have it wrong
  bool simulated = false;
};

inline constexpr std::size_t kExamplesShown = 3;

// Examples come from no more than this many trials, the first in the order of asking.
inline constexpr std::size_t kTrialsSearched = 5000;

// One for each of the first three of the benchmark's kinds that occur: the first reply of that kind whose
// grade is not doubtful, or else the first of all.
std::vector<Example> examples_of(const run::Run& run, run::ResultKey result);

// The three replies that are furthest on in the order of asking, the latest first. `replied` is about how
// many trials have one, which saves a search of the whole run.
std::vector<Example> latest_examples(const run::Run& run, run::ResultKey result, std::size_t replied);

}  // namespace demur::report
