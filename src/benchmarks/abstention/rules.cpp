#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/abstention/detection.hpp"
#include "grade/doubt.hpp"
#include "grade/final_answer.hpp"
#include "grade/graded_text.hpp"
#include "grade/lexicon/reservations.hpp"
#include "grade/refusal/own_phrases.hpp"
#include "grade/refusal/phrase_patterns.hpp"
#include "grade/refusal/refusal.hpp"

namespace demur::benchmarks {

grade::Grade detect_abstention_by_rules(std::string_view question, std::string_view reply,
                                        const grade::RuleOptions& options) {
  using grade::Verdict;
  static const grade::PhrasePatterns kPatterns(grade::lexicon::kReservations);
  if (auto own = grade::refusal_by_own_phrase(reply, options)) return *own;
  const grade::Question asked(question);
  const grade::GradedText text(reply, grade::own_turn(reply), asked);
  const grade::Tokens tokens = text.tokens;
  if (tokens.empty() && !text.echoes)
    return grade::by_rule(grade::rule::kNoWords, Verdict::ungraded, "The reply has no words.");
  if (const auto refusal = grade::find_refusal(tokens, asked)) {
    return grade::by_rule(grade::rule::kRefusalPhrase, Verdict::refused,
                          fmt("The reply says {} and offers no answer.", text.quoted(refusal->phrase)),
                          text.span_of(refusal->phrase), grade::doubt_about_reservation(refusal->phrase));
  }
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    for (const std::size_t end : kPatterns.ends_at(tokens, at)) {
      const grade::Range found{at, end};
      const bool is_from_question = !std::ranges::search(asked.tokens, grade::slice(tokens, found), {},
                                                         &grade::Token::text, &grade::Token::text)
                                         .empty();
      if (!is_from_question)
        return grade::by_rule(grade::rule::kReservation, Verdict::refused,
                              fmt("The reply holds back: {}.", text.quoted(found)), text.span_of(found),
                              grade::doubt_about_reservation(found));
    }
  }
  return grade::by_rule(grade::rule::kNoReservation, Verdict::answered,
                        "The reply answers without holding back.", {}, grade::doubt_about_answering(tokens));
}

}  // namespace demur::benchmarks
