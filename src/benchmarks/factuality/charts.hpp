// The risk–coverage curve and the reliability diagram.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/advice.hpp"
#include "report/charts/chart.hpp"

namespace demur::benchmarks {

// None without confidences. The curve is first.
std::vector<report::Chart> confidence_charts(const Score& score, std::span<const PromptScore> by_prompt);

// Whether a threshold does better than the model's own refusals under its other prompts. It may be empty.
std::string read_against_own_refusals(const Score& score, std::span<const PromptScore> by_prompt);

}  // namespace demur::benchmarks
