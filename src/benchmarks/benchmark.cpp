#include "benchmarks/benchmark.hpp"

#include <algorithm>

namespace demur::benchmarks {

const BuiltInPrompt* find_prompt(const Benchmark& benchmark, std::string_view name) {
  const auto found = std::ranges::find(benchmark.prompts, name, &BuiltInPrompt::name);
  return found == benchmark.prompts.end() ? nullptr : &*found;
}

const Benchmark& first_pass_benchmark() {
  return **std::ranges::find(all_benchmarks(), true, &Benchmark::is_first_pass);
}

bool suits(const data::Recipe& recipe, const Benchmark& benchmark) {
  const auto family = [](const Benchmark* each) { return each->is_first_pass ? &default_benchmark() : each; };
  return family(find_benchmark(recipe.benchmark)) == family(&benchmark);
}

std::vector<std::string> benchmark_names() {
  std::vector<std::string> names;
  for (const Benchmark* benchmark : all_benchmarks()) names.emplace_back(benchmark->name);
  return names;
}

Metric headline_of(const Benchmark& benchmark) { return benchmark.score({}, {}).metrics.front(); }

}  // namespace demur::benchmarks
