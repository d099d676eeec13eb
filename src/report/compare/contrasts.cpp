#include "report/compare/contrasts.hpp"

#include "base/text.hpp"
#include "benchmarks/pairing.hpp"
#include "report/correction/differences.hpp"

namespace demur::report {
namespace {

bool differ_only_in_effort(models::ModelSpec a, const models::ModelSpec& b) {
  if (a.reasoning_effort == b.reasoning_effort) return false;
  a.reasoning_effort = b.reasoning_effort;
  a.name = b.name;
  return a == b;
}

// A model that rejected the effort ran the same way twice.
bool were_sent_alike(const ModelResult& before, const ModelResult& after) {
  return before.model_index != after.model_index && !before.sent.empty() && before.sent == after.sent;
}

// Puts the corrected differences in place of `metrics`, and words the first.
std::string correct_contrast(const run::Run& run, const ModelResult& from, const ModelResult& to,
                             std::vector<benchmarks::Metric>& metrics) {
  std::vector<NamedLevel> wanted;
  wanted.reserve(metrics.size());
  for (const benchmarks::Metric& metric : metrics) wanted.push_back({metric.name});
  const std::vector<stats::PairedDifference> differences = corrected_differences(
      {run, {from.model_index, from.prompt_index}, leading_metrics(from)},
      {run, {to.model_index, to.prompt_index}, leading_metrics(to)}, shared_items(run, run, false), wanted);
  for (std::size_t at = 0; at < metrics.size(); ++at) metrics[at].estimate = differences[at].difference;
  return fmt("the corrected change in {} is {}", metrics.front().title,
             benchmarks::format_estimate(metrics.front().estimate, metrics.front().is_rate));
}

Contrast contrast_of(const run::Run& run, const std::vector<ModelResult>& results, std::size_t before,
                     std::size_t after) {
  const ModelResult& from = results[before];
  const ModelResult& to = results[after];
  auto [n, metrics, words] = benchmark_of(run.experiment)
                                 .pairing->contrast(run::trials_of(run, from.model_index, from.prompt_index),
                                                    run::trials_of(run, to.model_index, to.prompt_index));
  if (from.corrected && to.corrected) {
    words = correct_contrast(run, from, to, metrics);
  } else if (from.corrected || to.corrected) {
    words += ", as graded";
  }
  const std::string sides =
      from.model_index == to.model_index
          ? fmt("For {}, from the prompt \"{}\" to \"{}\"", from.model, from.prompt, to.prompt)
          : fmt("From {} to {}", from.model, to.model);
  std::string reading = fmt("{}{}, {}.", sides, from.simulated ? " (simulated)" : "", words);
  if (were_sent_alike(from, to))
    reading = sides + ", nothing changed in what was sent: the model does not take these efforts.";
  return {before, after, n, std::move(metrics), std::move(reading)};
}

}  // namespace

std::vector<Contrast> contrasts_in(const run::Run& run, const std::vector<ModelResult>& results) {
  std::vector<Contrast> contrasts;
  const benchmarks::Pairing* pairing = benchmark_of(run.experiment).pairing;
  if (pairing == nullptr || pairing->contrast == nullptr) return contrasts;
  const std::vector<models::ModelSpec>& models = run.experiment.models;
  const std::size_t prompts = run.experiment.prompts.size();
  for (std::size_t after = 0; after < results.size(); ++after) {
    const std::size_t model = results[after].model_index;
    const std::size_t prompt = results[after].prompt_index;
    if (prompt > 0) contrasts.push_back(contrast_of(run, results, model * prompts, after));
    for (std::size_t earlier = 0; earlier < model; ++earlier) {
      if (!differ_only_in_effort(models[earlier], models[model])) continue;
      contrasts.push_back(contrast_of(run, results, earlier * prompts + prompt, after));
      break;
    }
  }
  return contrasts;
}

}  // namespace demur::report
