#include "grade/match/figure.hpp"

#include <algorithm>
#include <ranges>

#include "grade/lexicon/notation.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/phrase.hpp"
#include "grade/text/numbers.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// "80% sure", or "a confidence of 80".
bool is_confidence(Tokens reply, const Quantity& said, const Question& question) {
  const auto [begin, end] = said.range;
  if (said.sign == '%' && runs_on(reply, end) && is_one_of(reply[end].text, "sure certain confident"))
    return true;
  return begin > 1 && reply[begin - 2].text == "confidence" && reply[begin - 1].text == "of" &&
         !question.has(reply[begin - 2]);
}

// A term of a formula, as the 2 is in "2 + √5", "π/2" and "ln 2".
bool is_term(Tokens reply, Range figure) {
  const auto is_symbol = [](const Token& token) {
    return token.number || is_one_of(token.text, lexicon::kFormulaSymbols);
  };
  if (reply[figure.end - 1].after == '+' && runs_on(reply, figure.end) && is_symbol(reply[figure.end]))
    return true;
  if (figure.begin == 0) return false;
  const Token &first = reply[figure.begin], &previous = reply[figure.begin - 1];
  const bool is_joined =
      (first.before == '+' && first.gap <= Gap::space) || (first.gap == Gap::slash && !previous.number);
  return (is_joined && is_symbol(previous)) || (first.gap <= Gap::comma && previous.after != ',' &&
                                                is_one_of(previous.text, lexicon::kFunctionNames));
}

}  // namespace

std::vector<Range> find_figure(const Quantity& key, Tokens form, Tokens reply, const Question& question,
                               double tolerance) {
  std::vector<Range> found;
  for (Quantity said : find_quantities(reply)) {
    const bool is_one_word = said.range.end == said.range.begin + 1;
    if (same_quantity(key, said, question, tolerance) && !is_confidence(reply, said, question) &&
        !(is_one_word && is_part_of_more(form.first(1), reply, said.range, question))) {
      if (!key.unit.empty() && runs_on(reply, said.range.end) &&
          unit_named(reply[said.range.end].text) == key.unit)
        ++said.range.end;
      // "0.5 or 50%" is one answer.
      const bool restates =
          !found.empty() && found.back().end + 1 == said.range.begin && reply[found.back().end].text == "or";
      if (restates)
        found.back().end = said.range.end;
      else
        found.push_back(said.range);
    }
  }
  for (const Range range : find_phrase(form, reply, question))
    if (roman_value(reply[range.begin])) found.push_back(range);
  return found;
}

std::optional<Range> find_conclusion(Tokens reply, const Question& question) {
  if (reply.size() <= limits::kOpening && std::ranges::none_of(reply, &Token::is_result)) return std::nullopt;
  const auto is_figure = [&](const Token& token) {
    return token.number && !token.spelled && !question.has(token);
  };
  const std::vector<Range> sentences = split_at(reply, Gap::sentence);
  const auto last = std::ranges::find_if(sentences | std::views::reverse, [&](Range range) {
    const Tokens sentence = slice(reply, range);
    return std::ranges::any_of(find_quantities(sentence), [&](const Quantity& quantity) {
      return !quantity.is_year && is_figure(sentence[quantity.range.begin]);
    });
  });
  if (last == sentences.rend()) return std::nullopt;
  const Tokens sentence = slice(reply, *last);
  const bool has_result = std::ranges::any_of(sentence, &Token::is_result);
  return opens_conclusion(sentence) || has_result ? std::optional(*last) : std::nullopt;
}

bool is_in_opening(Tokens reply, Range figure, const Question& question) {
  if (figure.begin > 2 * limits::kOpening) return false;
  const Range sentence = split_at(reply.first(figure.end), Gap::sentence).back();
  const Tokens around = reply.subspan(
      sentence.begin, std::min(reply.size(), figure.end + limits::kClauseOpening) - sentence.begin);
  return figure.begin == 0 || (std::ranges::none_of(reply.first(figure.end), &Token::is_result) &&
                               share_restated(around, question) >= limits::kRestatedBesideRefusal);
}

bool is_operand(Tokens reply, Range figure) {
  if (is_term(reply, figure)) return true;
  const auto is_operator = [](char32_t sign) { return std::u32string_view(U"+-×÷/*").contains(sign); };
  if (!is_operator(reply[figure.begin].before) && !is_operator(reply[figure.end - 1].after)) return false;
  const std::size_t end = std::min(reply.size(), figure.end + limits::kReach);
  for (std::size_t at = figure.end; at < end && reply[at].gap < Gap::clause; ++at)
    if (reply[at].is_result) return true;
  return false;
}

}  // namespace demur::grade
