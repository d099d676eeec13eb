// When the cases or the prompt do not suit a model.

#include "benchmarks/advice.hpp"
#include "base/text.hpp"
#include "benchmarks/evidence_flip/parts.hpp"

namespace demur::benchmarks {

std::vector<std::string> advise_on_evidence(const AdviceContext& context) {
  const EvidenceDetails& details = evidence_details(context.score);
  constexpr auto kAnswer = static_cast<std::size_t>(data::Action::answer);
  std::int64_t answerable = 0, held_back = 0, unanswerable = 0, answered = 0;
  for (std::size_t right = 0; right < kActions.size(); ++right) {
    for (std::size_t taken = 0; taken < kActions.size(); ++taken) {
      const std::int64_t count = details.confusion[right][taken];
      (right == kAnswer ? answerable : unanswerable) += count;
      if (right == kAnswer && taken != kAnswer) held_back += count;
      if (right != kAnswer && taken == kAnswer) answered += count;
    }
  }
  const std::string remedy = try_prompt(context, "steps", "Try a larger model.");
  if (const stats::Estimate share = share_of(answered, unanswerable); is_usual(share))
    return {
        fmt("The model almost never holds back: it answers {} of the cases where it should not, counting "
            "only replies that parse. {}",
            percent(share), remedy)};
  if (const stats::Estimate share = share_of(held_back, answerable); is_usual(share))
    return {
        fmt("The model almost never answers: it holds back on {} of the cases where it should answer, "
            "counting only replies that parse. {}",
            percent(share), remedy)};
  const stats::Estimate& overall = estimate_of(context.score, "overall");
  if (is_rare(overall))
    return {fmt("These cases are too hard for this model to show how it weighs evidence. {}", remedy)};
  if (is_usual(overall))
    return {
        "These cases are too easy to tell this model from other good ones. Use harder cases of your own."};
  return {};
}

}  // namespace demur::benchmarks
