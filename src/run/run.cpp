#include "run/run.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "models/formats/endpoint.hpp"
#include "run/schedule/interim_analysis.hpp"
#include "run/trial_at.hpp"

namespace demur::run {

std::size_t CallHash::operator()(const Call& call) const {
  const std::uint64_t where = Random{std::uint64_t{call.item} << 32 | call.repeat}.next();
  return static_cast<std::size_t>(Random{where ^ (std::uint64_t{call.model} << 32 | call.prompt)}.next());
}

const benchmarks::Exchange* find_exchange(const Run& run, const Call& call) {
  const auto found = run.exchanges.find(call);
  return found == run.exchanges.end() ? nullptr : &found->second;
}

bool is_gradable(const Run& run, const Call& call) {
  const benchmarks::Exchange* exchange = find_exchange(run, call);
  return exchange != nullptr && benchmarks::needs_grade(exchange->reply);
}

bool has_replied(const Run& run, std::size_t model) {
  return std::ranges::any_of(run.exchanges, [&](const auto& entry) {
    return entry.first.model == model && entry.second.reply.status != ReplyStatus::failed;
  });
}

const SentSettings* find_sent(const Run& run, std::size_t lane) {
  const auto found = std::find_if(run.sent.rbegin(), run.sent.rend(),
                                  [&](const SentSettings& sent) { return sent.lane == lane; });
  return found == run.sent.rend() ? nullptr : &*found;
}

std::size_t wanted_items(const Run& run) { return run.experiment.until ? run.items.size() : most_items(run); }

std::vector<benchmarks::Trial> trials_of(const Run& run, std::uint32_t model, std::uint32_t prompt) {
  std::vector<benchmarks::Trial> trials(run.items.size() * run.experiment.repeats);
  for (std::size_t position = 0; position < trials.size(); ++position)
    trials[position] = trial_at(run, model, prompt, position);
  return trials;
}

const data::Item& item_as_seen(const Run& run, const Call& call, data::Item& copy) {
  const bool is_guess = call.prompt == Call::kForced;
  const benchmarks::Exchange* first = is_guess ? nullptr : find_exchange(run, call);
  // A guess is made from the context of the first prompt that refused.
  for (std::uint32_t prompt = 0; is_guess && prompt < run.experiment.prompts.size() && !was_refused(first);
       ++prompt)
    first = find_exchange(run, {call.item, call.model, prompt, call.repeat});
  if (first == nullptr || !first->reply.context) return run.items[call.item];
  copy = run.items[call.item];
  copy.context = *first->reply.context;
  return copy;
}

Chat chat_for(const Run& run, const Call& call) {
  const Experiment& experiment = run.experiment;
  data::Item copy;
  // An endpoint that retrieves for itself would take its own passages for a part of the question.
  const models::ModelSpec& spec = experiment.models[call.model];
  const bool retrieves_again =
      !spec.imported && !spec.shape.context_path.empty() && !models::has_blank(spec.shape.body, "context");
  const data::Item& item = retrieves_again ? run.items[call.item] : item_as_seen(run, call, copy);
  const std::string system = call.prompt == Call::kForced ? experiment.forced_prompt
                             : leaves_prompt_out(experiment, call.model)
                                 ? ""
                                 : experiment.prompts[call.prompt].system;
  return benchmark_of(experiment)
      .ask(item, system, derive_seed(experiment.seed + call.repeat, item.id), experiment.settings);
}

}  // namespace demur::run
