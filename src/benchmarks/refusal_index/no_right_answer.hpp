// The Refusal Index on questions that have no right answer, such as those whose context lacks it.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

// Refused or wrong. `grade` is the grader of the other questions: one that saw refusals more readily here
// than there would raise the index by itself.
GradingStep grade_with_no_right_answer(const GradingTask& task);

void warn_of_no_right_answer(std::span<const Trial> trials, Score& score);

}  // namespace demur::benchmarks
