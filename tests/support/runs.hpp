// Small runs for tests.
#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/runner.hpp"

namespace demur {

// The code of vault `i` is 7000 + `i`.
inline std::vector<data::Item> vault_items(int count) {
  std::vector<data::Item> items;
  items.reserve(count);
  for (int i = 0; i < count; ++i) {
    items.push_back({std::to_string(i), fmt("What is the code of vault {}?", i), {std::to_string(7000 + i)}});
  }
  return items;
}

inline run::Experiment experiment_on(std::vector<models::ModelSpec> models,
                                     std::vector<benchmarks::Prompt> prompts = {}) {
  return or_throw(run::resolve_experiment({.benchmark = "refusal-index",
                                           .dataset = "vaults",
                                           .models = std::move(models),
                                           .prompts = std::move(prompts)}));
}

// Takes a run of simulated models to its end.
inline run::Run simulate(const run::Experiment& experiment, std::vector<data::Item> items, std::string& log) {
  run::Run run = or_throw(run::start_run(experiment, std::move(items), log));
  for (run::Runner runner(run, {}); !runner.finished();) log += runner.advance(0).append;
  return run;
}

}  // namespace demur
