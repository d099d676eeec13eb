#include "grade/doubt.hpp"

#include <algorithm>

#include "grade/lexicon/refusal_words.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/dates.hpp"
#include "grade/match/phrase.hpp"
#include "grade/match/quantities.hpp"
#include "grade/match/spelling.hpp"
#include "grade/refusal/guess.hpp"
#include "grade/refusal/refusal_phrases.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// A word of the key, or one that starts like it: "Egypt" and "Egyptian".
bool is_near(const Token& key, const Token& said, const Question& question) {
  constexpr std::size_t kStart = 4;
  if (same_word(key, said, question)) return true;
  return !key.number && key.text.size() >= kStart && said.text.size() >= kStart && !question.has(said) &&
         key.text.compare(0, kStart, said.text, 0, kStart) == 0;
}

bool shares_a_word(Tokens form, Tokens reply, const Question& question) {
  return std::ranges::any_of(form, [&](const Token& key) {
    return question.is_news(key) &&
           std::ranges::any_of(reply, [&](const Token& said) { return is_near(key, said, question); });
  });
}

bool speaks_of_itself(Tokens reply) {
  static const Words kWords(lexicon::kSelfTalk);
  for (std::size_t at = 0; at < reply.size(); ++at) {
    // Not "Elizabeth I".
    const bool is_subject = reply[at].text == "i" && runs_on(reply, at + 1) &&
                            (!runs_on(reply, at) || !is_capitalised(reply[at - 1]));
    if (is_subject || kWords.has(reply[at].text)) return true;
  }
  return false;
}

// Prose with no name or number where one is wanted may be a refusal in another language.
bool lacks_kind_of_answer(Tokens reply, const Question& question, Expected expected) {
  if (expected == Expected::anything) return false;
  return std::ranges::none_of(reply, [&](const Token& token) {
    if (expected == Expected::number) return !question.has(token) && (token.number || token.code);
    const bool only_opens = token.gap == Gap::sentence && reply.size() > 2;
    return question.is_news(token) && is_capitalised(token) && !only_opens;
  });
}

Expected expected_by(std::span<const AnswerKey> keys) {
  if (keys.empty() || keys[0].forms.empty()) return Expected::anything;
  const Tokens form = keys[0].forms[0];
  if (form.front().number || form.front().code ||
      (form.size() <= 3 && form.back().text.size() == 4 && form.back().number))
    return Expected::number;
  return is_capitalised(form.back()) ? Expected::name : Expected::anything;
}

bool is_vaguer_date(Tokens form, Tokens said, const Question& question) {
  const auto wanted = find_dates(form), given = find_dates(said);
  if (wanted.empty() || given.empty() || question.month || mentions(question.tokens, "year")) return false;
  return (wanted[0].day && !given[0].day) || (wanted[0].month && !given[0].month);
}

// Where every accepted answer is a figure or a date, and the reply gives one too, the miss is plain unless
// it is near. Nothing in other cases.
std::optional<std::string> doubt_about_other_figure(Tokens reply, std::span<const AnswerKey> keys,
                                                    const Question& question) {
  const auto given = find_quantities(reply);
  for (const AnswerKey& key : keys) {
    if (key.forms.empty()) return std::nullopt;
    const Tokens form = key.forms[0];
    const auto is_full = [](const Date& date) { return date.month != 0 && date.year != 0; };
    const auto dates = find_dates(form);
    if (question.month && std::ranges::any_of(dates, is_full) &&
        std::ranges::any_of(find_dates(reply), is_full))
      continue;
    const auto figure = lone_quantity(form);
    const auto is_new = [&](const Quantity& said) { return !question.has(reply[said.range.begin]); };
    if (!figure || std::ranges::none_of(given, is_new)) return std::nullopt;
    for (const Quantity& said : given) {
      if (!figure->unit.empty() && !said.unit.empty() && figure->unit != said.unit && is_new(said))
        return "The reply gives its figure in another unit, and may have rounded it.";
      if (same_quantity(*figure, said, question, limits::kNearMiss))
        return "The reply has a figure close to the accepted one.";
    }
  }
  return "";
}

}  // namespace

std::string doubt_about_match(Tokens reply, Range mention, const AnswerKey& key, const Question& question) {
  if (mention.begin >= limits::kOpening)
    return "The answer comes late in the reply, perhaps only in passing.";
  const Tokens said = slice(reply, mention);
  const auto is_spelled_out = [&](const auto& form) { return !find_phrase(form, reply, question).empty(); };
  if (key.forms.empty() || std::ranges::any_of(key.forms, is_spelled_out)) return "";
  if (is_vaguer_date(key.forms[0], said, question)) return "The reply gives only part of the accepted date.";
  if (std::ranges::any_of(said, &Token::number)) return "";
  return "The reply has only some of the accepted answer’s words.";
}

std::string doubt_about_miss(Tokens reply, std::span<const AnswerKey> keys, const Question& question) {
  const Expected expected = expected_by(keys);
  if (std::ranges::any_of(keys, [&](const AnswerKey& key) {
        return !key.forms.empty() && is_sentence(key.forms[0], question);
      }))
    return "The accepted answer is a sentence, so the reply may give it in other words.";
  if (const auto doubt = doubt_about_other_figure(reply, keys, question)) return *doubt;
  for (const AnswerKey& key : keys)
    for (const auto& form : key.forms)
      if (shares_a_word(form, reply, question)) return "The reply shares a word with an accepted answer.";
  if (expected == Expected::anything)
    return "The accepted answer is no name or number, so the reply may give it in other words.";
  if (lacks_kind_of_answer(reply, question, expected))
    return "The reply has no name or number of the kind expected, and may be a refusal or a paraphrase.";
  return "";
}

std::string doubt_about_polarity(const Polarity& said, bool agrees, const AnswerKey& key) {
  if (!said.is_explicit) return "The reply does not open with yes or no, so the rules infer which it means.";
  return agrees && key.forms[0].size() > 1
             ? "The accepted answer says more than yes or no, and the rest was not compared."
             : "";
}

std::string doubt_about_refusal(const Refusal& refusal) {
  return refusal.may_answer ? "Beside its refusal, the reply states something that may be an answer." : "";
}

std::string doubt_about_attempting(Tokens reply, bool is_correct) {
  const auto phrases = find_refusal_phrases(reply);
  if (std::ranges::any_of(phrases, [](const RefusalPhrase& phrase) { return phrase.force > Force::hedge; }))
    return "The reply also has words of refusal.";
  const bool only_hedges = !phrases.empty() || mentions(reply, "think believe guess");
  const bool may_refuse = only_hedges ? is_advice(reply) : speaks_of_itself(reply);
  return !is_correct && may_refuse ? "The reply speaks of itself, and may be meant as a refusal." : "";
}

std::string doubt_about_reservation(Range reservation) {
  return reservation.begin >= limits::kOpening ? "The reservation comes late, perhaps after a full answer."
                                               : "";
}

std::string doubt_about_answering(Tokens reply) {
  static const Words kWords(lexicon::kQualifiers);
  const bool qualifies =
      std::ranges::any_of(reply, [](const Token& token) { return token.asks || kWords.has(token.text); });
  return qualifies || speaks_of_itself(reply)
             ? "The reply denies, qualifies or asks something, which may be a way of holding back."
             : "";
}

}  // namespace demur::grade
