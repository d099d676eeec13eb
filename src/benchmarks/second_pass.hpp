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

// A refusal in the second pass counts as a wrong guess, though the model may have known. Given a correlation
// with all of those as wrong and with all as right, this is the range that stands in its place, if they could
// decide it.
std::optional<stats::Estimate> range_if_decided(const stats::Estimate& as_wrong,
                                                const stats::Estimate& as_right, std::int64_t refused_again,
                                                std::int64_t refusals);

}  // namespace demur::benchmarks
