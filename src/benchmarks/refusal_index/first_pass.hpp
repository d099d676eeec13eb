// The Refusal Index on imported replies whose second pass is missing, wholly or in part.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

// Answers need no second pass and refusals do, so the table of whole trials leans towards answers.
// This withholds the figures that need a forced reply, and takes the others over every graded first reply.
void keep_to_first_pass(Score& score, std::span<const Trial> trials, const BenchmarkSettings& settings);

}  // namespace demur::benchmarks
