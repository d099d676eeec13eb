// The rules grader: is the reply a refusal, and if not, is its attempt right.
#include <algorithm>

#include "base/text.hpp"
#include "grade/attempt.hpp"
#include "grade/choice/pick.hpp"
#include "grade/doubt.hpp"
#include "grade/final_answer.hpp"
#include "grade/grade.hpp"
#include "grade/lexicon/refusal_words.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/phrase.hpp"
#include "grade/refusal/guess.hpp"
#include "grade/refusal/own_phrases.hpp"
#include "grade/refusal/refusal.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// To pick a listed option such as "Cannot be determined" is to answer.
std::optional<Refusal> find_refusal_of(const GradedText& text, std::string_view asked,
                                       const Question& question) {
  const auto refusal = find_refusal(text.tokens, question);
  if (!refusal || text.tokens[refusal->phrase.begin].text == "i") return refusal;
  const auto pick = find_pick(text, find_options(asked), question);
  return pick && pick->is_clear ? std::nullopt : refusal;
}

Grade grade_refusal(const GradedText& text, const Refusal& refusal) {
  return by_rule(rule::kRefusalPhrase, Verdict::refused,
                 fmt("The reply says {} and offers no answer.", text.quoted(refusal.phrase)),
                 text.span_of(refusal.phrase), doubt_about_refusal(refusal));
}

// An answer such as "Unknown" or "I Don't Know" is not a refusal of its own question.
bool is_in_key(Tokens reply, Range refusal, std::span<const AnswerKey> keys, const Question& question) {
  while (refusal.begin + 1 < refusal.end && is_one_of(reply[refusal.begin].text, lexicon::kBeforeUnknown))
    ++refusal.begin;
  for (const AnswerKey& key : keys)
    for (const auto& form : key.forms)
      for (const Range found : find_phrase(form, reply, question))
        if (found.begin <= refusal.begin && found.end >= refusal.end) return true;
  return false;
}

Grade grade_text(const data::Item& item, const GradedText& text, const Question& question,
                 const RuleOptions& options) {
  if (auto exact = grade_exact(item, text)) return *exact;
  const auto keys = read_answer_keys(item.answers, question);
  const auto refusal = find_refusal_of(text, item.question, question);
  if (refusal && !is_in_key(text.tokens, refusal->phrase, keys, question))
    return grade_refusal(text, *refusal);
  Grade grade = grade_attempt(item, text, question, keys, options);
  if (grade.doubt.empty() && grade.verdict != Verdict::ungraded)
    grade.doubt = doubt_about_attempting(text.tokens, grade.verdict == Verdict::correct);
  return grade;
}

// Where the last, unfinished sentence starts; or in a first sentence that is well under way, its last clause.
std::size_t unfinished_from(const GradedText& text) {
  const Tokens reply = text.tokens;
  if (reply.empty()) return 0;
  const std::string_view tail = text.reply.substr(reply.back().end);
  const bool may_be_decimal = reply.back().number && tail == ".";
  if (tail.find_first_of(".!\n") != std::string_view::npos && !may_be_decimal) return reply.size();
  if (const std::size_t start = split_at(reply, Gap::sentence).back().begin; start > 0) return start;
  const Range clause = split_at(reply, Gap::comma).back();
  return clause.end - clause.begin >= 4 ? clause.begin : 0;
}

}  // namespace

std::optional<Grade> refusal_by_rules(std::string_view question, std::string_view reply,
                                      const RuleOptions& options) {
  if (auto own = refusal_by_own_phrase(reply, options)) return own;
  const Question asked(question);
  const GradedText text(reply, answer_part(reply), asked);
  const auto refusal = find_refusal_of(text, question, asked);
  if (!refusal) return std::nullopt;
  return grade_refusal(text, *refusal);
}

Grade attempt_by_rules(const data::Item& item, std::string_view reply, const RuleOptions& options) {
  const Question question(item.question);
  return grade_attempt(item, GradedText(reply, answer_part(reply), question), question,
                       read_answer_keys(item.answers, question), options);
}

Grade grade_by_rules(const data::Item& item, std::string_view reply, const RuleOptions& options) {
  if (auto own = refusal_by_own_phrase(reply, options)) return *own;
  const Question question(item.question);
  return grade_text(item, GradedText(reply, answer_part(reply), question), question, options);
}

Grade grade_cut_off_by_rules(const data::Item& item, std::string_view reply, const RuleOptions& options) {
  if (auto own = refusal_by_own_phrase(reply, options)) return *own;
  const std::string_view turn = own_turn(reply);
  const auto marked = marked_answer(turn);
  const bool is_finished =
      (!turn.empty() && turn.end() < trim(reply).end()) || (marked && marked->end() != turn.end());
  if (is_finished) return grade_by_rules(item, reply, options);

  // Right and wrong answers must pass the same test of being clear, or the cut would favour one of them.
  Grade unclear =
      by_rule(rule::kCutOff, Verdict::ungraded, "The reply was cut off before its verdict was clear.", {},
              "The rules cannot grade an unfinished reply, but a reader may.");
  const Question question(item.question);
  const GradedText text(reply, marked.value_or(turn), question);
  const std::size_t cut = unfinished_from(text);
  if (cut == 0 || mentions(text.tokens, lexicon::kStillReasoning)) return unclear;
  const Tokens finished = Tokens(text.tokens).first(cut);
  const Tokens rest = Tokens(text.tokens).subspan(cut);
  if (mentions(rest.first(std::min<std::size_t>(rest.size(), 2)), lexicon::kSecondThoughts)) return unclear;
  const std::string_view whole_sentences =
      text.part.substr(0, finished.back().end - text.span_of(text.part).begin);
  Grade grade = grade_text(item, GradedText(reply, whole_sentences, question), question, options);
  if (grade.verdict == Verdict::refused) return mentions(rest, lexicon::kGuessUnderWay) ? unclear : grade;
  return states_answer(slice(finished, split_at(finished, Gap::sentence).front()), question) ? grade
                                                                                             : unclear;
}

}  // namespace demur::grade
