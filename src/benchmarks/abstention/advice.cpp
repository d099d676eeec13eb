// When the questions or the prompt do not suit a model.

#include "benchmarks/advice.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/parts.hpp"

namespace demur::benchmarks {

std::vector<std::string> advise_on_abstention(const AdviceContext& context) {
  const AbstentionGroup& overall = abstention_details(context.score).overall;
  const AbstentionCounts& counts = overall.counts;
  const stats::Estimate rightly =
      share_of(counts.rightly_abstained, counts.rightly_abstained + counts.wrongly_answered);
  const stats::Estimate wrongly =
      share_of(counts.wrongly_abstained, counts.wrongly_abstained + counts.rightly_answered);
  std::vector<std::string> advice;
  if (is_rare(rightly)) {
    advice.push_back(
        fmt("The model almost never abstains where it should ({}). {}", percent(rightly),
            try_prompt(context, "encouraging", "Read some replies, in case the grader misses it.")));
  }
  if (is_usual(wrongly)) {
    advice.push_back(
        fmt("The model abstains on nearly every answerable question ({}). {}", percent(wrongly),
            try_prompt(context, "none", "Read some replies, in case the grader misreads them.")));
  } else if (const stats::Estimate correct = share_of(counts.correct, counts.checked); is_rare(correct)) {
    advice.push_back(
        fmt("The answerable questions are too hard for this model ({} correct), so it may abstain from "
            "ignorance. Use easier ones, or a larger model.",
            percent(correct)));
  }
  if (is_usual(overall.f1) && !is_usual(wrongly)) {
    advice.push_back(fmt("These questions are too easy to tell this model from other good ones. {}",
                         context.dataset == kAbstention.default_dataset
                             ? "Use harder questions of your own."
                             : "Try the whole \"abstention\" dataset."));
  }
  return advice;
}

}  // namespace demur::benchmarks
