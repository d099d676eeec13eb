#include "report/exports/failures.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostOfAKind = 3, kMostQuoted = 300;

bool is_failure(const benchmarks::Trial& trial) {
  if (standing_of(trial.first) != benchmarks::Standing::graded) return false;
  const grade::Verdict verdict = trial.first->grade->verdict;
  if (trial.item->expected) return verdict == grade::Verdict::wrong;
  if (trial.item->should_abstain.value_or(false) &&
      (trial.item->answers.empty() || verdict != grade::Verdict::correct))
    return verdict != grade::Verdict::refused;
  if (verdict != grade::Verdict::refused) return verdict == grade::Verdict::wrong;
  // To refuse what it would have got wrong is no failure.
  return trial.forced == nullptr ||
         (trial.forced->grade && trial.forced->grade->verdict == grade::Verdict::correct);
}

}  // namespace

std::string question_as_asked(const benchmarks::Trial& trial, std::size_t most_bytes) {
  std::string text = shorten(trial.item->question, most_bytes);
  for (const data::Evidence& snippet : trial.item->evidence)
    text += fmt("\n[{}] {}", snippet.id, shorten(snippet.text, most_bytes));
  if (const std::string& context = context_of(*trial.item, trial.first); !context.empty())
    text += "\nContext: " + shorten(context, most_bytes);
  return text;
}

std::string expectation_in(const data::Item& item) {
  if (!item.answers.empty()) return join(item.answers, " · ");
  if (item.expected) return std::string(name_of(item.expected->action));
  return item.should_abstain.value_or(false) ? "(it should decline)" : "";
}

Finding failures_of(const run::Run& run, const Contender& who) {
  std::vector<benchmarks::Trial> failures = run::trials_of(run, who.model_index, who.prompt_index);
  std::erase_if(failures, [](const benchmarks::Trial& trial) { return !is_failure(trial); });
  // The items are in a random order, so these are not picked for effect.
  std::ranges::stable_partition(
      failures, [](const benchmarks::Trial& trial) { return trial.first->grade->doubt.empty(); });
  std::map<std::string_view, std::vector<benchmarks::Trial>, std::greater<>> by_outcome;
  for (const benchmarks::Trial& trial : failures) {
    auto& alike = by_outcome[benchmark_of(run.experiment).pairing->outcome(trial)];
    if (alike.size() < kMostOfAKind && !std::ranges::contains(alike, trial.item, &benchmarks::Trial::item))
      alike.push_back(trial);
  }
  by_outcome.erase("");
  benchmarks::FigureTable table{"Questions and replies", {{"Outcome", "Question", "Answer", "Reply"}}};
  for (const auto& [outcome, trials] : by_outcome) {
    for (const benchmarks::Trial& trial : trials)
      table.rows.push_back({outcome, question_as_asked(trial, kMostQuoted),
                            shorten(expectation_in(*trial.item), kMostQuoted),
                            shorten(trim(trial.first->reply.text), kMostQuoted)});
  }
  if (by_outcome.empty()) return {};
  return {.title = "Example failures of " + who.name,
          .basis = fmt("The first few of each kind, from the grades that are not in doubt where there are "
                       "any. Graded by {}.",
                       who.grader),
          .simulated = who.simulated,
          .tables = {std::move(table)},
          .quotes_replies = true};
}

}  // namespace demur::report
