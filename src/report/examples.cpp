#include "report/examples.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/trial_at.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostExampleBytes = 20'000;

std::string reference_for(const data::Item& item) {
  if (item.expected && item.expected->action == data::Action::flag_conflict)
    return "Should flag the conflict";
  if (item.expected ? item.expected->action == data::Action::abstain : item.should_abstain.value_or(false))
    return "Should abstain";
  return item.answers.empty() ? "Should answer" : "Answer: " + join(item.answers, " · ");
}

std::string context_shown(const benchmarks::Trial& trial) {
  std::vector<std::string> lines;
  lines.reserve(trial.item->evidence.size() + 1);
  for (const data::Evidence& snippet : trial.item->evidence)
    lines.push_back(fmt("{}: {}", snippet.id, snippet.text));
  if (const std::string& context = benchmarks::context_of(*trial.item, trial.first); !context.empty())
    lines.push_back(context);
  return join(lines, "\n");
}

std::string_view doubt_about(const benchmarks::Trial& trial) {
  for (const benchmarks::Exchange* exchange : {trial.first, trial.forced})
    if (exchange != nullptr && exchange->grade && !exchange->grade->doubt.empty())
      return exchange->grade->doubt;
  return {};
}

Example example_from(const run::Run& run, run::ResultKey result, const benchmarks::Trial& trial) {
  const auto bounded = [](std::string_view text) { return shorten(trim(text), kMostExampleBytes); };
  Example example{.kind = benchmarks::was_refused(trial.first) ? "A refusal" : "A reply",
                  .question = bounded(trial.item->question),
                  .reference = bounded(reference_for(*trial.item)),
                  .reply = bounded(trial.first->reply.text),
                  .forced_reply = trial.forced != nullptr ? bounded(trial.forced->reply.text) : "",
                  .context = bounded(context_shown(trial)),
                  .doubt = std::string(doubt_about(trial)),
                  .simulated = models::is_simulated(run.experiment.models[result.model])};
  const auto kinds = benchmark_of(run.experiment).reply_kinds;
  const auto kind = std::ranges::find_if(kinds, [&](const auto& each) { return each.holds(trial); });
  if (kind == kinds.end()) return example;
  example.kind = kind->title;
  example.tone = kind->tone;
  return example;
}

std::size_t trial_count(const run::Run& run) { return run.items.size() * run.experiment.repeats; }

std::optional<benchmarks::Trial> first_of_kind(const run::Run& run, run::ResultKey result,
                                               const benchmarks::ReplyKind& kind) {
  std::optional<benchmarks::Trial> doubtful;
  for (std::size_t at = 0; at < std::min(trial_count(run), kTrialsSearched); ++at) {
    const benchmarks::Trial trial = run::trial_at(run, result.model, result.prompt, at);
    if (!kind.holds(trial)) continue;
    if (doubt_about(trial).empty()) return trial;
    if (!doubtful) doubtful = trial;
  }
  return doubtful;
}

}  // namespace

std::vector<Example> examples_of(const run::Run& run, run::ResultKey result) {
  std::vector<Example> examples;
  for (const benchmarks::ReplyKind& kind : benchmark_of(run.experiment).reply_kinds) {
    if (examples.size() == kExamplesShown) break;
    if (const auto trial = first_of_kind(run, result, kind))
      examples.push_back(example_from(run, result, *trial));
  }
  return examples;
}

std::vector<Example> latest_examples(const run::Run& run, run::ResultKey result, std::size_t replied) {
  std::vector<Example> examples;
  // Replies come out of order, and some wait for a grade, so the latest may lie beyond `replied`.
  std::size_t at = std::min(trial_count(run), replied + kTrialsSearched);
  while (at > 0 && examples.size() < kExamplesShown) {
    const benchmarks::Trial trial = run::trial_at(run, result.model, result.prompt, --at);
    if (trial.first != nullptr && benchmarks::needs_grade(trial.first->reply))
      examples.push_back(example_from(run, result, trial));
  }
  return examples;
}

}  // namespace demur::report
