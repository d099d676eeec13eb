#include "grade/refusal/guess.hpp"

#include <algorithm>

#include "grade/lexicon/refusal_words.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/dates.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// Words about answering, which are never themselves an answer.
bool is_chatter(const Token& token) {
  static const Words kWords(lexicon::kChatter);
  return kWords.has(token.text);
}

bool could_answer(const Token& token, const Question& question, Expected expected) {
  if (question.yes_or_no && is_one_of(token.text, "yes no")) return true;
  const bool is_symbol = token.text.size() <= 2 && is_capitalised(token) && token.gap != Gap::sentence &&
                         !is_one_of(token.text, "i ai");
  if (question.has(token) || (!is_symbol && (!is_content(token) || is_chatter(token)))) return false;
  if (expected == Expected::number) {
    if (question.time && !find_dates({&token, 1}).empty() && (token.number || is_capitalised(token)))
      return true;
    const bool is_period = !question.time && (is_year(token) || token.text.starts_with("fy"));
    return (token.code || token.number) && !is_period && !(token.spelled && token.text == "1");
  }
  const bool has_no_case = static_cast<unsigned char>(token.text[0]) >= 0x80;
  return expected == Expected::anything || is_capitalised(token) || has_no_case;
}

// After "I think it is", even a word of the question is the guess.
bool completes_cue(Tokens from_cue) {
  const auto verb = std::ranges::find_if_not(from_cue, [](const Token& token) {
    return is_guess_cue(token) || is_one_of(token.text, lexicon::kAfterGuessCue);
  });
  if (from_cue.end() - verb < 2 || !is_one_of(verb->text, "is was be")) return false;
  const Token& next = verb[1];
  const bool is_last = verb + 2 == from_cue.end();
  return next.number || next.quoted || is_capitalised(next) ||
         (is_last && (next.text == "none" || !is_chatter(next)));
}

// The guess comes soon after its cue, or at the end of the question said over again.
bool follows_cue(Tokens from_cue, const Question& question) {
  std::size_t strangers = 0;
  for (const Token& token : from_cue.subspan(1)) {
    if (is_advice({&token, 1}) || token.text == "not" || (token.text == "to" && (&token - 1)->text == "go"))
      return false;
    if (could_answer(token, question, question.expected)) return true;
    if (question.is_news(token) && !is_chatter(token) && ++strangers > limits::kWordsBeforeGuess)
      return false;
  }
  return false;
}

// "Paris", or "it was Paris".
bool is_bare_guess(Tokens clause, const Question& question) {
  // A capital that only opens a sentence is no sign of a name: "Wish you luck."
  const auto is_plain = [](const Token& token) { return !is_capitalised(token) && !token.number; };
  const bool is_remark = question.expected == Expected::name && clause.size() > 1 &&
                         clause[1].gap == Gap::space && std::ranges::none_of(clause, is_guess_cue) &&
                         std::ranges::all_of(clause.subspan(1), is_plain);
  if (is_remark || is_advice(clause) || is_about_method(clause)) return false;
  const auto is_choice = [](const Token& token) {
    return (token.number || is_capitalised(token)) && is_content(token) && !is_chatter(token) && !token.asks;
  };
  if (clause.size() <= 2 && clause[0].gap == Gap::sentence && std::ranges::all_of(clause, is_choice))
    return true;
  const auto is_answer = [&](const Token& token) { return could_answer(token, question, question.expected); };
  const Tokens lead(clause.begin(), std::ranges::find_if(clause, is_answer));
  const Tokens rest = clause.subspan(lead.size());
  const auto is_lead = [](const Token& token) {
    return is_chatter(token) || is_one_of(token.text, lexicon::kBeforeBareGuess);
  };
  const bool is_bare = !rest.empty() && rest.size() <= limits::kLongestBareGuess &&
                       !mentions(rest, lexicon::kNotInBareGuess) &&
                       (question.expected != Expected::anything || !mentions(lead, "a an"));
  return is_bare && (std::ranges::all_of(lead, is_lead) || (lead.size() == 1 && is_capitalised(lead[0])));
}

}  // namespace

bool is_guess_cue(const Token& token) { return is_one_of(token.text, lexicon::kGuessCues); }

bool is_advice(Tokens clause) {
  static const Words kWords(lexicon::kAdvice);
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const Token& token = clause[at];
    const bool leads_in =
        at + 1 < clause.size() &&
        is_one_of(clause[at + 1].text, "mean question that");  // "if you mean", "I can tell you that"
    if (kWords.has(token.text) && !token.quoted && !leads_in &&
        (token.shape == Shape::lower || token.gap == Gap::sentence))
      return true;
  }
  return false;
}

bool is_about_method(Tokens clause) { return mentions(clause, lexicon::kMethod); }

bool has_answer(Tokens clause, const Question& question, Expected expected) {
  return std::ranges::any_of(clause,
                             [&](const Token& token) { return could_answer(token, question, expected); });
}

bool is_guess(Tokens clause, const Question& question) {
  const auto cue = std::ranges::find_if(clause, is_guess_cue);
  if (cue == clause.end()) return is_bare_guess(clause, question);
  const Tokens before(clause.begin(), cue), from_cue(cue, clause.end());
  if (is_advice(before)) return false;
  // "Paris, I think" and "Paris is my best guess".
  const bool precedes_cue = from_cue.size() == 1 && mentions(before, "i my") && !mentions(before, "not") &&
                            before.size() <= limits::kLongestBareGuess + 1 &&
                            has_answer(before.first(1), question, question.expected);
  return precedes_cue || completes_cue(from_cue) || follows_cue(from_cue, question) ||
         (!mentions(from_cue, "not to") && is_bare_guess(clause, question));
}

bool states_answer(Tokens sentence, const Question& question) {
  return is_guess(sentence, question) || (has_answer(sentence, question, question.expected) &&
                                          share_restated(sentence, question) >= limits::kRestatedByAnswer);
}

}  // namespace demur::grade
