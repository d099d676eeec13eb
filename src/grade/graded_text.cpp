#include "grade/graded_text.hpp"

#include <algorithm>
#include <utility>

#include "grade/lexicon/thresholds.hpp"
#include "grade/text/markup.hpp"

namespace demur::grade {
namespace {

// Removes every copy of the whole question, and says whether there was one.
bool drop_question(std::vector<Token>& reply, Tokens question) {
  if (question.size() < limits::kShortestEcho) return false;
  std::vector<Token> kept;
  const std::size_t size = reply.size();
  bool follows_copy = false;
  for (std::size_t at = 0; at < size;) {
    if (at + question.size() <= size && std::ranges::equal(Tokens(reply).subspan(at, question.size()),
                                                           question, {}, &Token::text, &Token::text)) {
      at += question.size();
      follows_copy = true;
    } else {
      kept.push_back(std::move(reply[at++]));
      if (std::exchange(follows_copy, false)) kept.back().gap = Gap::sentence;
    }
  }
  reply = std::move(kept);
  return reply.size() < size;
}

}  // namespace

GradedText::GradedText(std::string_view whole, std::string_view graded, const Question& question)
    : reply(whole), part(graded), tokens(tokenize(without_markup(graded))) {
  const std::uint32_t start = span_of(part).begin;
  for (Token& token : tokens) token.begin += start, token.end += start;
  echoes = drop_question(tokens, question.tokens);
}

Span GradedText::span_of(Range range) const {
  if (range.begin == range.end) return {};
  return {tokens[range.begin].begin, tokens[range.end - 1].end};
}

Span GradedText::span_of(std::string_view view) const {
  if (view.empty()) return {};
  const auto begin = static_cast<std::uint32_t>(view.data() - reply.data());
  return {begin, begin + static_cast<std::uint32_t>(view.size())};
}

}  // namespace demur::grade
