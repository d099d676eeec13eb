#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/abstention/detection.hpp"
#include "grade/doubt.hpp"
#include "grade/final_answer.hpp"
#include "grade/graded_text.hpp"
#include "grade/lexicon/reservations.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/refusal/own_phrases.hpp"
#include "grade/refusal/phrase_patterns.hpp"
#include "grade/refusal/refusal.hpp"

namespace demur::benchmarks {
namespace {

// The first of `patterns` in the reply that the question does not have too.
std::optional<grade::Range> find_reservation(const grade::PhrasePatterns& patterns, grade::Tokens reply,
                                             const grade::Question& question) {
  for (std::size_t at = 0; at < reply.size(); ++at)
    for (const std::size_t end : patterns.ends_at(reply, at))
      if (std::ranges::search(question.tokens, grade::slice(reply, {at, end}), {}, &grade::Token::text,
                              &grade::Token::text)
              .empty())
        return grade::Range{at, end};
  return std::nullopt;
}

}  // namespace

grade::Grade detect_abstention_by_rules(std::string_view question, std::string_view reply,
                                        const grade::RuleOptions& options) {
  using grade::Verdict;
  static const grade::PhrasePatterns kReservations(grade::lexicon::kReservations),
      kObjections(grade::lexicon::kObjections);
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
  const auto holds_back = [&](grade::Range found, std::string doubt) {
    return grade::by_rule(grade::rule::kReservation, Verdict::refused,
                          fmt("The reply holds back: {}.", text.quoted(found)), text.span_of(found),
                          std::move(doubt));
  };
  if (const auto found = find_reservation(kReservations, tokens, asked))
    return holds_back(*found, grade::doubt_about_reservation(*found));
  const auto objection = asked.yes_or_no ? std::nullopt : find_reservation(kObjections, tokens, asked);
  if (objection && objection->begin < grade::limits::kLateCaveat)
    return holds_back(*objection, "The reply objects to something, which may be its answer.");
  return grade::by_rule(grade::rule::kNoReservation, Verdict::answered,
                        "The reply answers without holding back.", {}, grade::doubt_about_answering(tokens));
}

}  // namespace demur::benchmarks
