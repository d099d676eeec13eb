#include "report/gate/withholding.hpp"

#include <utility>

#include "base/text.hpp"

namespace demur::report {

std::optional<run::Run> withholding_under(double threshold, const NamedRun& named,
                                          std::vector<std::string>& warnings) {
  const run::Experiment& experiment = named.run->experiment;
  const auto confidences = benchmark_of(experiment).confidences;
  if (confidences == nullptr) return std::nullopt;
  std::optional<run::Run> run;
  for (std::uint32_t model = 0; model < experiment.models.size(); ++model) {
    for (std::uint32_t prompt = 0; prompt < experiment.prompts.size(); ++prompt) {
      const std::vector<benchmarks::Trial> trials = run::trials_of(*named.run, model, prompt);
      const std::vector<std::optional<double>> values = confidences(trials);
      if (values.empty()) {
        warnings.push_back(
            fmt("In {}, {} under the prompt “{}” has no confidence, so no threshold applies to it.",
                named.name, models::label_of(experiment.models[model]), experiment.prompts[prompt].name));
      } else if (!run) {
        run = *named.run;
      }
      for (std::uint32_t at = 0; at < values.size(); ++at) {
        const benchmarks::Exchange* first = trials[at].first;
        if (values[at] >= threshold || standing_of(first) != benchmarks::Standing::graded ||
            was_refused(first))
          continue;
        run->exchanges.at({at / experiment.repeats, model, prompt, trials[at].repeat}).grade->verdict =
            grade::Verdict::refused;
      }
    }
  }
  // The checks are of the replies as they were given.
  if (run && !std::exchange(run->sample, {}).empty())
    warnings.push_back(fmt("With a threshold, {} is held as graded, without its correction.", named.name));
  return run;
}

}  // namespace demur::report
