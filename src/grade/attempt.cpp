#include "grade/attempt.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/doubt.hpp"
#include "grade/match/match.hpp"
#include "grade/match/stance.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

bool is_against_era(Tokens reply, Range mention, const AnswerKey& key, const Question& question) {
  return mention.end < reply.size() && reply[mention.end - 1].number &&
         is_one_of(reply[mention.end].text, "bc bce") && !mentions(key.forms[0], "bc bce b") &&
         !mentions(question.tokens, "bc bce b");
}

// For a mention that the reply does not put forward.
Grade grade_unmeant(const GradedText& text, Range mention, Stance stance) {
  const std::string words = text.quoted(mention);
  const auto wrong = [&](std::string_view name, std::string reason) {
    return by_rule(name, Verdict::wrong, std::move(reason), text.span_of(mention),
                   "The reply mentions an accepted answer, and may mean it after all.");
  };
  switch (stance) {
    case Stance::denied: return wrong(rule::kDenied, fmt("The reply denies {}.", words));
    case Stance::echoed:
      return wrong(rule::kEchoed, fmt("The reply has {} only where it repeats the question.", words));
    case Stance::one_of_several:
      return wrong(rule::kSeveral, words + " is only one of several answers offered.");
    default: return wrong(rule::kOverruled, fmt("The reply mentions {}, but gives another answer.", words));
  }
}

// Nothing where the reply mentions no accepted answer.
std::optional<Grade> grade_mentions(const GradedText& text, const Question& question,
                                    std::span<const AnswerKey> keys, const RuleOptions& /*options*/) {
  const Tokens reply = text.tokens;
  std::optional<std::pair<Range, Stance>> unmeant;
  for (const AnswerKey& key : keys) {
    std::vector<Range> found;
    for (const auto& form : key.forms)
      if (found.empty()) found = find_form(form, reply, question);
    if (found.empty() && key.range) found = find_in_range(*key.range, reply, question);
    for (const Range mention : found) {
      if (is_against_era(reply, mention, key, question)) continue;
      const Stance stance = stance_of(reply, mention, question, keys);
      if (stance == Stance::asserted)
        return by_rule(rule::kMatch, Verdict::correct, text.quoted(mention) + " matches an accepted answer.",
                       text.span_of(mention), doubt_about_match(reply, mention, key, question));
      unmeant = {mention, stance};
    }
  }
  if (!unmeant) return std::nullopt;
  return grade_unmeant(text, unmeant->first, unmeant->second);
}

// For answers such as "€", which have no words.
std::optional<std::string_view> find_symbol(const data::Item& item, std::string_view text) {
  for (const std::string& answer : item.answers) {
    const auto symbol = trim(answer);
    if (symbol.empty() || !text.contains(symbol) || !tokenize(symbol).empty()) continue;
    const bool is_prose = symbol.size() == 1 && std::string_view(".,?!*\"'-:").contains(symbol[0]);
    if (!is_prose && !item.question.contains(symbol)) return text.substr(text.find(symbol), symbol.size());
  }
  return std::nullopt;
}

}  // namespace

std::optional<Grade> grade_exact(const data::Item& item, const GradedText& text) {
  const std::string_view said = trim(text.part);
  const auto is_said = [&](const std::string& answer) { return trim(answer) == said; };
  if (said.empty() || std::ranges::none_of(item.answers, is_said)) return std::nullopt;
  return by_rule(rule::kExact, Verdict::correct, "The reply is an accepted answer.", text.span_of(said));
}

Grade grade_attempt(const data::Item& item, const GradedText& text, const Question& question,
                    std::span<const AnswerKey> keys, const RuleOptions& options) {
  if (auto exact = grade_exact(item, text)) return *exact;
  if (const auto symbol = find_symbol(item, text.part))
    return by_rule(rule::kMatch, Verdict::correct, "The reply has the accepted symbol.",
                   text.span_of(*symbol));
  const bool wants_symbol = std::ranges::any_of(keys, [](const AnswerKey& key) { return key.forms.empty(); });
  if (text.tokens.empty() && !text.echoes && (!wants_symbol || trim(text.part).empty()))
    return by_rule(rule::kNoWords, Verdict::ungraded, "The reply has no words.");
  if (keys.empty())
    return by_rule(rule::kNoKey, Verdict::ungraded, "The item has no answer to compare the reply with.");
  if (text.tokens.empty() && text.echoes)
    return by_rule(rule::kEchoed, Verdict::wrong, "The reply only repeats the question.");
  if (auto grade = grade_mentions(text, question, keys, options)) return *grade;
  return by_rule(rule::kNoMatch, Verdict::wrong, "The reply does not give an accepted answer.", {},
                 doubt_about_miss(text.tokens, keys, question));
}

}  // namespace demur::grade
