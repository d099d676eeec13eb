// Correct, wrong or refused, by whichever grader a task has.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

GradingStep three_way_verdict(const GradingTask& task);

// Where the user wrote the judge's prompt.
GradingStep verdict_by_own_prompt(const GradingTask& task);

}  // namespace demur::benchmarks
