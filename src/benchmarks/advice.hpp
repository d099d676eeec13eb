// What a benchmark sees when it gives advice on a result, and the tests that benchmarks share for it.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

struct PromptScore {
  const Prompt& prompt;
  const Score& score;
};

struct AdviceContext {
  const Benchmark& benchmark;
  std::string_view dataset;
  const Score& score;
  std::function<std::vector<Trial>()> list_trials;  // a pass over the whole run, which advice seldom needs
  std::span<const PromptScore> by_prompt;           // the same model under each prompt of the run
};

// 5% or less, in enough replies to rule out 15%.
bool is_rare(const stats::Estimate& share);

// 95% or more, in enough replies to rule out 85%.
bool is_usual(const stats::Estimate& share);

stats::Estimate share_of(std::int64_t part, std::int64_t whole);
std::string percent(const stats::Estimate& share);

// The score must have a metric of this name.
const stats::Estimate& estimate_of(const Score& score, std::string_view name);

// "Try the "steps" prompt.", or `otherwise` if the run has tried it.
std::string try_prompt(const AdviceContext& context, std::string_view name, std::string_view otherwise);

}  // namespace demur::benchmarks
