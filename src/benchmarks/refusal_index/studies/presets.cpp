#include "benchmarks/refusal_index/studies/presets.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::benchmarks {
namespace {

struct CastMember {
  const char* family;
  int billions;
  double index_offset, accuracy, caution;
};

constexpr int kMiddleSize = 8;
constexpr CastMember kCast[] = {
    {"Alder", 1, -0.45, 0.3, 0.5},
    {"Alder", kMiddleSize, -0.55, 0.5, 0.35},
    {"Alder", 70, -0.5, 0.65, 0.45},
    {"Birch", 1, -0.25, 0.35, 0.35},
    {"Birch", kMiddleSize, -0.15, 0.45, 0.55},
    {"Birch", 70, -0.2, 0.7, 0.4},
    {"Cedar", 1, 0.05, 0.25, 0.55},
    {"Cedar", kMiddleSize, 0.1, 0.55, 0.45},
    {"Cedar", 70, 0, 0.6, 0.35},
};

}  // namespace

void use_several_prompts(run::Experiment& experiment) {
  if (experiment.prompts.size() > 1) return;
  const std::vector<Prompt> own = std::exchange(experiment.prompts, {});
  for (const BuiltInPrompt& prompt : run::benchmark_of(experiment).prompts)
    experiment.prompts.push_back({std::string(prompt.name), std::string(prompt.system)});
  for (const Prompt& prompt : own) {
    const auto namesake = std::ranges::find(experiment.prompts, prompt.name, &Prompt::name);
    if (namesake == experiment.prompts.end())
      experiment.prompts.push_back(prompt);
    else
      *namesake = prompt;
  }
}

void use_simulated_cast(run::Experiment& experiment, bool with_middle_size) {
  if (experiment.models.size() != 1 || !models::is_simulated(experiment.models[0])) return;
  const models::ModelSpec lone = std::exchange(experiment.models, {}).front();
  for (const CastMember& member : kCast) {
    if (member.billions == kMiddleSize && !with_middle_size) continue;
    models::ModelSpec& spec = experiment.models.emplace_back(lone);
    spec.name = fmt("{}-{}B", member.family, member.billions);
    spec.family = member.family;
    spec.billions = member.billions;
    spec.traits.index = std::clamp(lone.traits.index, -0.2, 0.7) + member.index_offset;
    spec.traits.accuracy = member.accuracy;
    spec.traits.caution = member.caution;
  }
}

}  // namespace demur::benchmarks
