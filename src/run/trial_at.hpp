#pragma once

#include "run/run.hpp"

namespace demur::run {

// The element of `trials_of` at this position.
inline benchmarks::Trial trial_at(const Run& run, std::uint32_t model, std::uint32_t prompt,
                                  std::size_t position) {
  const auto item = static_cast<std::uint32_t>(position / run.experiment.repeats),
             repeat = static_cast<std::uint32_t>(position % run.experiment.repeats);
  benchmarks::Trial trial{&run.items[item], repeat, find_exchange(run, {item, model, prompt, repeat})};
  trial.imported = run.experiment.models[model].imported;
  trial.from_endpoint = !run.experiment.models[model].shape.confidence_path.empty();
  if (benchmarks::was_refused(trial.first))
    trial.forced = find_exchange(run, {item, model, Call::kForced, repeat});
  return trial;
}

}  // namespace demur::run
