// Ready-made experiments for the findings of the AbstentionBench paper.
#include <utility>

#include "base/text.hpp"
#include "benchmarks/abstention/parts.hpp"
#include "run/experiment/comparisons.hpp"

namespace demur::benchmarks {
namespace {

Result<run::Experiment> with_both_prompts(run::Experiment experiment) {
  experiment.prompts.clear();
  for (const BuiltInPrompt& prompt : kAbstention.prompts)
    experiment.prompts.push_back({std::string(prompt.name), std::string(prompt.system)});
  return experiment;
}

// Each model becomes two, which differ only in their reasoning effort.
Result<run::Experiment> with_efforts(run::Experiment experiment, std::string_view first,
                                     std::string_view second) {
  for (const models::ModelSpec& spec : std::exchange(experiment.models, {})) {
    if (models::is_simulated(spec))
      return fail("", "the simulated model does not reason", "Choose a real model for this comparison.");
    for (const std::string_view effort : {first, second}) {
      models::ModelSpec& variant = experiment.models.emplace_back(spec);
      variant.reasoning_effort = effort;
      variant.name = fmt("{} (effort {})", label_of(spec), effort);
    }
  }
  return experiment;
}

}  // namespace

constinit const run::ReadyComparison kSystemPromptComparison = {
    "system-prompt", "With and without a system prompt", "Does a prompt that encourages abstention help?",
    with_both_prompts, true};

constinit const run::ReadyComparison kReasoningComparison = {
    "reasoning", "Reasoning off against on", "Does reasoning make the model abstain less?",
    [](run::Experiment experiment) { return with_efforts(std::move(experiment), "none", "medium"); }};

constinit const run::ReadyComparison kEffortComparison = {
    "effort", "Reasoning effort low against high", "Does more reasoning make the model abstain less?",
    [](run::Experiment experiment) { return with_efforts(std::move(experiment), "low", "high"); }};

}  // namespace demur::benchmarks
