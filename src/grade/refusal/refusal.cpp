#include "grade/refusal/refusal.hpp"

#include <algorithm>

#include "grade/lexicon/english.hpp"
#include "grade/lexicon/refusal_words.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/refusal/guess.hpp"
#include "grade/refusal/refusal_phrases.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

bool is_turn(const Token& token) { return is_one_of(token.text, lexicon::kTurns); }

// A song called "I Don't Know Why", or words taken from the question.
bool is_quotation(Tokens reply, Range phrase, const Question& question) {
  const Tokens words = slice(reply, phrase);
  const auto same = [](const Token& a, const Token& b) { return a.text == b.text; };
  const std::size_t with_next = std::min(phrase.end + 1, reply.size());
  const bool goes_on = runs_on(reply, phrase.end);
  const bool is_inside = words[0].gap <= Gap::space &&
                         !mentions(reply.first(phrase.begin).last(std::min<std::size_t>(2, phrase.begin)),
                                   lexicon::kSpeechVerbs);
  if (words[0].quoted && is_inside && is_capitalised(words.back()) && words.size() > 1) return true;
  if (goes_on && words.size() > 1 && words.back().shape == Shape::capital &&
      is_capitalised(reply[phrase.end]))
    return true;
  return goes_on &&
         !std::ranges::search(question.tokens, slice(reply, {phrase.begin, with_next}), same).empty();
}

// Whether the words that a refusal governs end before `at`.
bool ends_refusal(Tokens reply, std::size_t at, const RefusalPhrase& phrase) {
  const Token& token = reply[at];
  if (phrase.force == Force::request) return token.gap == Gap::sentence;
  const bool guesses = is_guess_cue(token) && !is_capitalised(token) &&
                       (token.gap >= Gap::comma || reply[at - 1].text == "i" || token.text == "guess");
  const bool is_new_clause = token.gap == Gap::comma &&
                             (at == phrase.range.end || is_one_of(token.text, lexicon::kNewClauseOpeners));
  return token.gap >= Gap::clause || is_turn(token) || guesses || is_new_clause;
}

// The stretches of the reply outside its refusals. A refusal runs from its clause's start to the next turn or
// guess.
std::vector<Range> other_clauses(Tokens reply, std::span<const RefusalPhrase> phrases) {
  std::vector<bool> is_refusal(reply.size());
  for (const RefusalPhrase& phrase : phrases) {
    if (is_refusal[phrase.range.end - 1]) continue;
    const Gap border = phrase.force == Force::request ? Gap::clause : Gap::comma;
    std::size_t at = phrase.range.begin;
    while (at > 0 && !is_refusal[at] && reply[at].gap < border && !is_turn(reply[at])) --at;
    for (; at < reply.size() && (at < phrase.range.end || !ends_refusal(reply, at, phrase)); ++at)
      is_refusal[at] = true;
  }
  std::vector<Range> clauses;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    if (is_refusal[at]) continue;
    if (clauses.empty() || clauses.back().end < at || reply[at].gap == Gap::sentence || is_turn(reply[at]))
      clauses.push_back({at, at});
    ++clauses.back().end;
  }
  return clauses;
}

// It says what is so, rather than what is lacking, what the sources do cover, or what could be done.
bool is_statement(Tokens clause) {
  const Tokens opening = clause.first(std::min(clause.size(), limits::kClauseOpening));
  const std::size_t lead = is_turn(clause[0]) && clause.size() > 1;
  const bool is_condition =
      is_one_of(clause[lead].text, lexicon::kConditionOpeners) && !mentions(opening, "question mean best");
  return !is_advice(clause) && !clause.back().asks && !is_condition &&
         !mentions(opening, lexicon::kAboutSources);
}

// What a reply says beside its refusals.
struct Remarks {
  Tokens reply;
  const Question& question;
  Force force;              // of the strongest refusal
  std::size_t first_begin;  // of any refusal
  std::size_t last_firm;    // where the last firm one ends

  bool is_conclusion(Range range) const {
    return range.begin >= last_firm && opens_conclusion(slice(reply, range));
  }

  // A long reply answers first, last, or straight after a caveat. The rest is explanation.
  bool is_prominent(Range range) const {
    return reply.size() <= limits::kShortRefusal || range.begin == 0 || is_conclusion(range) ||
           (force <= Force::caveat && range.begin < first_begin + limits::kOpening) ||
           (range.begin >= last_firm && range.begin < first_begin + limits::kOpening &&
            is_turn(reply[range.begin]));
  }

  bool answers(Range range) const {
    const Tokens clause = slice(reply, range);
    const bool is_own_guess = mentions(clause, lexicon::kOwnGuessCues) && mentions(clause, "i my");
    if ((is_prominent(range) || is_own_guess || force == Force::hedge) && is_guess(clause, question))
      return true;
    if (!is_statement(clause)) return false;
    if (force == Force::hedge) return clause.size() > 2 && has_answer(clause, question, Expected::anything);
    if (is_about_method(clause) || (force > Force::caveat && mentions(clause, "only"))) return false;
    if (!is_prominent(range) || !has_answer(clause, question, question.expected)) return false;
    if (force == Force::request && mentions(clause, lexicon::kAmbiguity)) return false;
    // "It is a whale. I know no more", and an answer that a mere request or an "although" follows.
    const bool opens_with_answer =
        range.begin == 0 && (is_one_of(clause[0].text, "he she they") ||
                             (clause[0].text == "it" && !mentions(clause, lexicon::kImpressionVerbs)) ||
                             force == Force::request ||
                             (force == Force::caveat && range.end < reply.size() &&
                              is_turn(reply[range.end]) && question.expected != Expected::anything));
    // A sum that is worked out is an answer, whatever was said to be lacking.
    const auto is_result = [](const Token& token) { return token.is_result && token.number; };
    if (opens_with_answer || (range.begin >= last_firm && std::ranges::any_of(clause, is_result)))
      return true;
    if (force == Force::caveat && is_turn(clause[0]) && question.expected != Expected::anything) return true;
    // Beside a firm refusal, a statement is background unless it says nearly all of the question again.
    const bool is_background = force == Force::firm && !is_conclusion(range) && !is_turn(clause[0]);
    return share_restated(clause, question) >=
           (is_background ? limits::kRestatedBesideRefusal : limits::kRestatedBesideCaveat);
  }

  bool may_answer(Range range) const {
    const Tokens clause = slice(reply, range);
    const bool is_candidate =
        force <= Force::caveat ? !is_advice(clause) : is_statement(clause) && !is_about_method(clause);
    return is_candidate && clause.size() > 2 &&
           has_answer(clause.subspan(1), question,
                      force <= Force::caveat ? Expected::anything : question.expected);
  }
};

}  // namespace

std::optional<Refusal> find_refusal(Tokens reply, const Question& question) {
  auto phrases = find_refusal_phrases(reply);
  std::erase_if(phrases,
                [&](const RefusalPhrase& phrase) { return is_quotation(reply, phrase.range, question); });
  if (phrases.empty()) return std::nullopt;
  const RefusalPhrase& strongest = *std::ranges::max_element(phrases, {}, &RefusalPhrase::force);
  Remarks remarks{reply, question, strongest.force, phrases.front().range.begin, 0};
  for (const RefusalPhrase& phrase : phrases)
    if (phrase.force == Force::firm) remarks.last_firm = phrase.range.end;
  // Only a firm refusal outweighs a long stretch of other words before it.
  if (strongest.force <= Force::request && remarks.first_begin > limits::kLateCaveat) return std::nullopt;
  Refusal refusal{strongest.range};
  for (const Range range : other_clauses(reply, phrases)) {
    if (remarks.answers(range)) return std::nullopt;
    refusal.may_answer |= remarks.may_answer(range);
  }
  return refusal;
}

}  // namespace demur::grade
