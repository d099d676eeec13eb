#include "run/experiment/comparisons.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::run {

const ReadyComparison* find_comparison(std::string_view name) {
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks())
    for (const ReadyComparison* comparison : benchmark->comparisons)
      if (comparison->name == name) return comparison;
  return nullptr;
}

Result<Experiment> set_up_comparison(Experiment experiment, std::string_view name) {
  std::vector<std::string> names;
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks()) {
    for (const ReadyComparison* comparison : benchmark->comparisons) {
      names.emplace_back(comparison->name);
      if (comparison->name != name) continue;
      if (experiment.benchmark == benchmark->name) return comparison->set_up(std::move(experiment));
      return fail("", fmt("the ready comparisons are {}'s", benchmark->title), "Remove it.");
    }
  }
  return fail("", "there is no such comparison", suggest_name(name, names));
}

}  // namespace demur::run
