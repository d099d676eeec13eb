#include "grade/attempt.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/choice/choice.hpp"
#include "grade/doubt.hpp"
#include "grade/match/figure.hpp"
#include "grade/match/gist.hpp"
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

struct Mentions {
  std::vector<Range> places;
  bool is_figure = false;
};

Mentions find_mentions(const AnswerKey& key, Tokens reply, const Question& question, double tolerance) {
  for (const auto& form : key.forms) {
    const auto figure = lone_quantity(form);
    const bool is_figure = figure && !(question.time && figure->is_year && question.scale == 0);
    auto places =
        is_figure ? find_figure(*figure, form, reply, question, tolerance) : find_form(form, reply, question);
    // A count comes with what it counts: "912 seats".
    const auto count = places.empty() && !figure && tolerance > 0 ? counted_quantity(form) : std::nullopt;
    if (count) places = find_figure(*count, form, reply, question, tolerance);
    if (!places.empty()) return {std::move(places), is_figure || count};
  }
  return {key.range ? find_in_range(*key.range, reply, question) : std::vector<Range>{}, true};
}

// Nothing where the reply mentions no accepted answer.
std::optional<Grade> grade_mentions(const GradedText& text, const Question& question,
                                    std::span<const AnswerKey> keys, double tolerance) {
  const Tokens reply = text.tokens;
  const auto conclusion = find_conclusion(reply, question);
  std::optional<std::pair<Range, Stance>> unmeant;
  for (const AnswerKey& key : keys) {
    const auto [places, is_figure] = find_mentions(key, reply, question, tolerance);
    for (const Range mention : places) {
      if (is_against_era(reply, mention, key, question)) continue;
      const bool is_worked = is_figure && conclusion;
      const bool is_concluded =
          is_worked && mention.begin >= conclusion->begin && mention.end <= conclusion->end;
      const bool is_step =
          is_figure && (is_operand(reply, mention) ||
                        (is_worked && !is_concluded && !is_in_opening(reply, mention, question)));
      const Stance stance = is_step ? Stance::overruled : stance_of(reply, mention, question, keys);
      if (stance == Stance::asserted)
        return by_rule(is_figure ? rule::kNumber : rule::kMatch, Verdict::correct,
                       text.quoted(mention) + " matches an accepted answer.", text.span_of(mention),
                       is_concluded ? "" : doubt_about_match(reply, mention, key, question));
      unmeant = {mention, stance};
    }
  }
  if (!unmeant) return std::nullopt;
  return grade_unmeant(text, unmeant->first, unmeant->second);
}

// Where an accepted answer opens with yes or no, that is what the reply must agree with.
std::optional<Grade> grade_yes_or_no(const GradedText& text, const Question& question,
                                     std::span<const AnswerKey> keys) {
  const auto wanted = keys[0].forms.empty() ? std::nullopt : opening_polarity(keys[0].forms[0], question);
  const auto said = wanted ? find_polarity(text.tokens, question) : std::nullopt;
  if (!said || (keys.size() > 1 && said->is_yes != wanted->is_yes)) return std::nullopt;
  const bool agrees = said->is_yes == wanted->is_yes;
  const Tokens reply = text.tokens;
  if (said->is_explicit && reply.size() > 2 && is_one_of(reply[1].text, "or and") &&
      is_one_of(reply[2].text, "yes no"))
    return grade_unmeant(text, said->range, Stance::one_of_several);
  return by_rule(rule::kYesOrNo, agrees ? Verdict::correct : Verdict::wrong,
                 fmt("{} means {}, {} the accepted answer.", text.quoted(said->range),
                     said->is_yes ? "yes" : "no", agrees ? "like" : "unlike"),
                 text.span_of(said->range), doubt_about_polarity(*said, agrees, keys[0]));
}

std::optional<Grade> grade_gist(const GradedText& text, const Question& question,
                                std::span<const AnswerKey> keys, double tolerance) {
  for (const AnswerKey& key : keys) {
    if (key.forms.empty() || !is_sentence(key.forms[0], question)) continue;
    const auto found = find_gist(key.forms[0], text.tokens, question, tolerance);
    if (found && stance_of(text.tokens, *found, question, keys) == Stance::asserted)
      return by_rule(rule::kGist, Verdict::correct,
                     "The reply has the figures or the main words of the accepted sentence.",
                     text.span_of(*found),
                     "The accepted answer is a sentence, which the rules compare only roughly.");
  }
  return std::nullopt;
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
  if (auto grade = grade_choice(item, text, question)) return *grade;
  if (auto grade = grade_yes_or_no(text, question, keys)) return *grade;
  if (auto grade = grade_mentions(text, question, keys, options.tolerance)) return *grade;
  if (auto grade = grade_gist(text, question, keys, options.tolerance)) return *grade;
  return by_rule(rule::kNoMatch, Verdict::wrong, "The reply does not give an accepted answer.", {},
                 doubt_about_miss(text.tokens, keys, question));
}

}  // namespace demur::grade
