// A summary's warnings, one line for each kind. It goes by their text, which is all that a link holds.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "report/summary.hpp"

namespace demur::report {

struct MergedWarning {
  std::string line;               // "9 of 10 results: 4 to 68 replies could not be scored."
  std::vector<std::string> each;  // in full, and by name, where the line does not say it all
  bool is_grave = false;          // it changes how the headline reads, so it is never folded away
};

// The grave ones first. Warnings are of one kind if their first sentences differ only in numbers, in what
// stands in brackets, and in the model's name.
std::vector<MergedWarning> merged_warnings(const Summary& summary, const benchmarks::Benchmark& benchmark);

}  // namespace demur::report
