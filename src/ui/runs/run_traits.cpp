#include "ui/runs/run_traits.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/url.hpp"

namespace demur::ui {
namespace {

constexpr const char* kTraitNames[] = {"models",  "prompts", "wording", "temperature", "effort",
                                       "tokens",  "weights", "place",   "grader",      "size",
                                       "repeats", "seed",    "data"};

// What `words_for` says of each, with nothing said twice.
template <class Part, class Words>
std::string each_of(const std::vector<Part>& parts, const Words& words_for) {
  std::vector<std::string> all;
  for (const Part& part : parts)
    if (std::string words = words_for(part); !std::ranges::contains(all, words))
      all.push_back(std::move(words));
  return shorten(listed(all), 120);
}

template <class Number>
std::string setting_words(const char* name, const std::optional<Number>& value) {
  return value ? fmt("{} {}", name, *value) : fmt("default {}", name);
}

// Prompts often begin alike, so a long one is known by its end too.
std::string wording_of(const benchmarks::Prompt& prompt) {
  constexpr std::size_t kEach = 24;
  const std::string words = replace_all(trim(prompt.system), "\n", " ");
  if (words.empty()) return "no system prompt";
  const std::size_t end =
      words.size() > 2 * kEach ? words.find(' ', words.size() - kEach) : std::string::npos;
  return fmt("“{}”", end == std::string::npos ? shorten(words, 2 * kEach)
                                              : shorten(words, kEach) + words.substr(end));
}

}  // namespace

std::span<const char* const> trait_names() { return kTraitNames; }

Json traits_of(const run::Run& run, const std::string& grader) {
  using Spec = models::ModelSpec;
  const run::Experiment& experiment = run.experiment;
  const auto of_models = [&](std::string (*words_for)(const Spec&)) {
    return each_of(experiment.models, words_for);
  };
  return {
      {"models", of_models([](const Spec& spec) {
         const std::string& label = models::label_of(spec);
         return label.substr(label.rfind('/') + 1);
       })},
      {"prompts",
       fmt("{} {}", experiment.prompts.size() > 1 ? "prompts" : "prompt",
           each_of(experiment.prompts, [](const benchmarks::Prompt& prompt) { return prompt.name; }))},
      {"wording", each_of(experiment.prompts, wording_of)},
      {"temperature",
       of_models([](const Spec& spec) { return setting_words("temperature", spec.temperature); })},
      {"effort", of_models([](const Spec& spec) {
         return fmt("{} effort", spec.reasoning_effort.empty() ? "default" : spec.reasoning_effort);
       })},
      {"tokens", of_models([](const Spec& spec) { return setting_words("token limit", spec.max_tokens); })},
      {"weights", of_models([](const Spec& spec) {
         return !models::is_local(spec) || !spec.file.empty() ? spec.file
                                                              : fmt("{}-bit weights", spec.weight_bits);
       })},
      {"place", of_models([](const Spec& spec) {
         return spec.base_url.empty() ? spec.provider : "at " + models::host_of(spec.base_url);
       })},
      {"grader", "graded by " + shorten(grader, 60)},
      {"size", counted(static_cast<std::int64_t>(run::wanted_items(run)), "question")},
      {"repeats", experiment.repeats > 1 ? fmt("{} repeats", experiment.repeats) : "no repeats"},
      {"seed", fmt("seed {}", experiment.seed)},
      {"data", "data " + run.dataset.sha256.substr(0, 6)}};
}

}  // namespace demur::ui
