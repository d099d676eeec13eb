#include "grade/match/gist.hpp"

#include <algorithm>
#include <cmath>

#include "grade/lexicon/english.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/names.hpp"
#include "grade/match/phrase.hpp"
#include "grade/match/quantities.hpp"
#include "grade/match/spelling.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// The figures of a key that the question does not have. Years only say when.
std::vector<Quantity> new_figures(Tokens form, const Question& question) {
  auto figures = find_quantities(form);
  std::erase_if(figures, [&](const Quantity& figure) {
    const Token& token = form[figure.range.begin];
    return question.has(token) || (figure.is_year && !question.time);
  });
  return figures;
}

// Prose puts the sign in words, as in "a fall of 2%".
std::optional<Range> find_all_figures(std::span<const Quantity> wanted, Tokens reply,
                                      const Question& question, double tolerance) {
  auto given = find_quantities(reply);
  for (Quantity& said : given) said.value = std::abs(said.value);
  std::optional<Range> first;
  for (Quantity key : wanted) {
    key.value = std::abs(key.value);
    const auto found = std::ranges::find_if(
        given, [&](const Quantity& said) { return same_quantity(key, said, question, tolerance); });
    if (found == given.end()) return std::nullopt;
    if (!first) first = found->range;
  }
  return first;
}

// A bare name against a sentence that opens with it, or ends by saying that the answer is it.
bool is_named_by(Tokens form, Tokens reply, const Question& question) {
  const auto is_news = [&](const Token& token) { return question.is_news(token); };
  if (question.expected == Expected::number || reply.size() > limits::kLongestBareGuess ||
      std::ranges::none_of(reply, is_news) || mentions(form, lexicon::kNegations))
    return false;
  return std::ranges::any_of(find_phrase(reply, form, question), [&](Range name) {
    if (name.begin > 0)
      return name.end == form.size() && is_one_of(form[name.begin - 1].text, lexicon::kCopulas);
    return !runs_on(form, name.end) || !is_news(form[name.end]);
  });
}

std::optional<Range> find_most_words(Tokens form, Tokens reply, const Question& question) {
  std::optional<Range> first;
  double wanted = 0, found = 0, names = 0, missing_names = 0;
  for (const Token& word : form) {
    if (!question.is_news(word) || word.number || is_generic(word)) continue;
    const auto said =
        std::ranges::find_if(reply, [&](const Token& token) { return same_word(word, token, question); });
    const bool is_name = is_capitalised(word) && word.gap != Gap::sentence;
    ++wanted;
    names += is_name;
    missing_names += is_name && said == reply.end();
    if (said == reply.end()) {
      if (is_one_of(word.text, lexicon::kNegationsInSentence)) return std::nullopt;
      continue;
    }
    ++found;
    const std::size_t at = said - reply.begin();
    if (!first) first = Range{at, at + 1};
  }
  const bool has_names = missing_names <= names * limits::kNamesGistMayLack;
  return has_names && found >= wanted * limits::kWordsOfGist ? first : std::nullopt;
}

}  // namespace

std::optional<Polarity> opening_polarity(Tokens tokens, const Question& question) {
  if (tokens.empty() || !is_one_of(tokens[0].text, "yes no")) return std::nullopt;
  const bool stands_apart =
      !runs_on(tokens, 1) || is_function_word(tokens[1].text) || tokens[0].text == "yes";
  if (!stands_apart || !question.yes_or_no) return std::nullopt;
  return Polarity{tokens[0].text == "yes", true, {0, 1}};
}

std::optional<Polarity> find_polarity(Tokens reply, const Question& question) {
  if (auto opening = opening_polarity(reply, question)) return opening;
  std::optional<Polarity> best;
  double best_share = limits::kRestatedByAnswer;
  for (const Range range : split_at(reply, Gap::sentence)) {
    const Tokens sentence = slice(reply, range);
    for (std::size_t at = range.begin; at < range.end; ++at) {
      const bool is_verdict = is_one_of(reply[at].text, "yes no") && !runs_on(reply, at + 1) &&
                              (!runs_on(reply, at) || reply[at - 1].text == "is");
      if (is_verdict) return Polarity{reply[at].text == "yes", false, {at, at + 1}};
    }
    if (mentions(sentence, "whether if") || sentence[0].text == "to" || sentence.back().asks) continue;
    const double share =
        share_restated(sentence, question) + (opens_conclusion(sentence) ? limits::kWeightOfConclusion : 0);
    if (share <= best_share) continue;
    best_share = share;
    best = Polarity{!mentions(sentence, lexicon::kNegations), false, range};
  }
  return best;
}

bool is_sentence(Tokens form, const Question& question) {
  const auto is_prose = [](const Token& token) {
    return !is_capitalised(token) && !is_particle(token) && token.text != "and";
  };
  if (form.size() < limits::kShortestSentence || std::ranges::none_of(form, is_prose)) return false;
  const auto repeated = std::ranges::count_if(
      form, [&](const Token& token) { return is_content(token) && question.has(token); });
  return repeated >= limits::kRepeatedBySentence || form.back().after == '.';
}

std::optional<Range> find_gist(Tokens form, Tokens reply, const Question& question, double tolerance) {
  if (is_named_by(form, reply, question)) return Range{0, reply.size()};
  const auto figures = new_figures(form, question);
  if (figures.empty()) return find_most_words(form, reply, question);
  if (const auto found = find_all_figures(figures, reply, question, tolerance)) return found;
  // Where no figure was asked for, one that comes after the key's first sentence, or in brackets, is detail.
  const Tokens first = slice(form, split_at(form, Gap::sentence).front());
  const Tokens main(first.begin(), std::ranges::find_if(first, &Token::bracketed));
  if (question.expected == Expected::number || !new_figures(main, question).empty()) return std::nullopt;
  return find_most_words(main, reply, question);
}

}  // namespace demur::grade
