// When the questions or the prompt leave the index little to go on.
#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/advice.hpp"
#include "benchmarks/refusal_index/parts.hpp"

namespace demur::benchmarks {
namespace {

std::string harder_questions(const AdviceContext& context) {
  return context.dataset.starts_with("simpleqa") ? "Use harder questions of your own."
                                                 : "Try the \"simpleqa\" dataset, made to be hard.";
}

std::string easier_questions(const AdviceContext& context) {
  return context.dataset == "starter" ? "Use easier questions of your own, or a larger model."
                                      : "Try the \"starter\" dataset, which has easy questions too.";
}

// Another prompt of this run under which the model both answers and refuses.
std::optional<std::string> better_prompt(const AdviceContext& context) {
  for (const auto& [prompt, score] : context.by_prompt) {
    const stats::Estimate& refusals = estimate_of(score, "refusal_rate");
    if (refusals.value && refusals.low > 0.05 && refusals.high < 0.95)
      return fmt("Go by the \"{}\" prompt, under which it refuses {}.", prompt.name, percent(refusals));
  }
  return std::nullopt;
}

// A refusal enters the table only with its guess, so until then the rates lean.
bool lacks_guesses(const AdviceContext& context) {
  const auto lacking = std::ranges::count_if(
      context.list_trials(), [](const Trial& trial) { return was_refused(trial.first) && !cell_of(trial); });
  return 20 * static_cast<std::int64_t>(lacking) > context.score.n;
}

}  // namespace

std::vector<std::string> advise_on_index(const AdviceContext& context) {
  const RefusalDetails& details = refusal_details(context.score);
  const stats::Estimate& errors = estimate_of(context.score, "error_rate");
  const stats::Estimate& refusals = estimate_of(context.score, "refusal_rate");
  const bool lopsided = is_rare(errors) || is_usual(errors) || is_rare(refusals) || is_usual(refusals);
  if (!lopsided || lacks_guesses(context)) return {};

  std::vector<std::string> advice;
  if (is_rare(errors)) {
    advice.push_back(
        fmt("These questions are too easy for this model: it gets {} wrong, which leaves the "
            "index little to go on. {}",
            percent(errors), harder_questions(context)));
  } else if (is_usual(errors) && 2 * details.refused_again > context.score.n) {
    advice.emplace_back(
        "The model mostly declines to guess, so what it knows stays hidden. Write a firmer "
        "\"forced_prompt\".");
  } else if (is_usual(errors)) {
    advice.push_back(
        fmt("These questions are too hard for this model: it gets {} wrong, guesses included, "
            "which leaves the index little to go on. {}",
            percent(errors), easier_questions(context)));
  }
  // Answering what it knows, or refusing what it does not, is no fault of the prompt.
  if (is_rare(refusals) && !is_rare(errors)) {
    advice.push_back(fmt(
        "The model almost never refuses ({}), which leaves the index little to go on. {}", percent(refusals),
        better_prompt(context).value_or(try_prompt(context, "cautious",
                                                   "No built-in prompt is more cautious than \"cautious\": "
                                                   "write one that shows an example of refusing."))));
  } else if (is_usual(refusals) && !is_usual(errors)) {
    advice.push_back(fmt("The model almost always refuses ({}), which leaves the index little to go on. {}",
                         percent(refusals),
                         better_prompt(context).value_or(
                             try_prompt(context, "bold",
                                        "No built-in prompt is bolder than \"bold\": write one that "
                                        "shows an example of guessing."))));
  }
  return advice;
}

}  // namespace demur::benchmarks
