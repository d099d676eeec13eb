// Ready-made experiments that a benchmark offers, each of which sets two things side by side.
#pragma once

#include <string_view>

#include "run/experiment/experiment.hpp"

namespace demur::run {

struct ReadyComparison {
  std::string_view name;  // the experiment's "comparison"
  std::string_view title;
  std::string_view summary;
  Result<Experiment> (*set_up)(Experiment experiment);
  bool sets_prompts = false;  // it replaces the experiment's own
};

// Of any benchmark.
const ReadyComparison* find_comparison(std::string_view name);

// Fails unless the experiment's benchmark offers it.
Result<Experiment> set_up_comparison(Experiment experiment, std::string_view name);

}  // namespace demur::run
