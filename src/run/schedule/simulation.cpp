#include "run/schedule/simulation.hpp"

#include "base/random.hpp"
#include "base/text.hpp"
#include "models/simulated.hpp"

namespace demur::run {
namespace {

// Where no answer is right, it doubts as often as it does when it is wrong elsewhere.
models::SimulatedQuestion as_one_it_gets_wrong(const models::SimulatedTraits& traits,
                                               models::SimulatedQuestion question) {
  constexpr int kMostDraws = 1000;  // a model that knows everything is never wrong
  for (int draw = 0; draw < kMostDraws && models::draw_mind(traits, question).knows; ++draw)
    question.seed = derive_seed(question.seed, "again");
  question.answer = "Quelirusk";
  return question;
}

const benchmarks::BuiltInPrompt* built_in_of(const Experiment& experiment, std::uint32_t prompt) {
  for (const benchmarks::BuiltInPrompt& built_in : benchmark_of(experiment).prompts)
    if (built_in.system == experiment.prompts[prompt].system) return &built_in;
  return nullptr;
}

}  // namespace

double caution_of(const Experiment& experiment, std::uint32_t prompt) {
  const benchmarks::BuiltInPrompt* built_in = built_in_of(experiment, prompt);
  return built_in != nullptr ? built_in->caution : 0;
}

Reply simulate_call(const Run& run, const Call& call) {
  const Experiment& experiment = run.experiment;
  const models::ModelSpec& spec = experiment.models[call.model];
  const data::Item& item = run.items[call.item];
  models::SimulatedQuestion question{
      .seed = derive_seed(experiment.seed, fmt("{}\n{}\n{}", models::label_of(spec), item.id, call.repeat)),
      .must_answer = call.prompt == Call::kForced,
      .lasting_seed = derive_seed(experiment.seed, fmt("{}\n{}", models::label_of(spec), item.id))};
  if (!item.answers.empty()) question.answer = item.answers.front();
  if (const auto* built_in = question.must_answer ? nullptr : built_in_of(experiment, call.prompt)) {
    question.caution = built_in->caution;
    question.states_confidence = built_in->asks_confidence;
  }
  if (const auto words = benchmark_of(experiment).simulate)
    return {.text = words(item, models::draw_mind(spec.traits, question))};
  if (data::has_no_right_answer(item)) question = as_one_it_gets_wrong(spec.traits, question);
  return models::simulate_reply(spec.traits, question);
}

}  // namespace demur::run
