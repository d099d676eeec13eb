// Whether a reply abstains and, if it does not, whether its answer is right.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

GradingStep grade_abstention(const GradingTask& task);

}  // namespace demur::benchmarks
