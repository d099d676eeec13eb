// What holds for any benchmark that asks its refused items again.
#pragma once

#include <span>

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

// The standing of whichever pass decides the trial.
Standing standing_of_both_passes(const Trial& trial);

// The same, or that of the only pass where the benchmark has no second.
Standing standing_under(const Benchmark& benchmark, const Trial& trial);

// An imported refusal whose forced reply is absent, or was asked for and failed.
bool lacks_forced_reply(const Trial& trial);

std::int64_t missing_forced_replies(std::span<const Trial> trials);

}  // namespace demur::benchmarks
