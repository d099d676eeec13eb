#include "engine/reader/layout.hpp"

#include <algorithm>

namespace demur::engine {
namespace {

constexpr std::uint32_t kStartToken = 0;
constexpr std::uint32_t kBreakToken = 2;

constexpr std::size_t kStanceOpening = 72;
constexpr std::size_t kStanceClosing = 32;
constexpr std::size_t kMostQuestionTokens = 24;
constexpr std::size_t kMostAnswerTokens = 40;
constexpr std::size_t kMatchOpening = 44;
constexpr std::size_t kMatchClosing = 28;

// The first of each group of marks.
constexpr int kAnswerMarks = 1;
constexpr int kReplyMarks = 5;

TokenIds opening(TokenIds ids, std::size_t most) { return ids.first(std::min(most, ids.size())); }

std::vector<std::uint32_t> both_ends(TokenIds ids, std::size_t first, std::size_t last) {
  if (ids.size() <= first + last) return {ids.begin(), ids.end()};
  std::vector<std::uint32_t> ends(ids.begin(), ids.begin() + static_cast<std::ptrdiff_t>(first));
  ends.push_back(kBreakToken);
  ends.append_range(ids.last(last - 1));
  return ends;
}

}  // namespace

std::vector<MarkedToken> stance_layout(TokenIds reply) {
  std::vector<MarkedToken> tokens = {{kStartToken}};
  for (const std::uint32_t id : both_ends(reply, kStanceOpening, kStanceClosing)) tokens.push_back({id});
  tokens.push_back({kBreakToken});
  return tokens;
}

std::vector<MarkedToken> match_layout(TokenIds question, TokenIds answer, TokenIds reply) {
  answer = opening(answer, kMostAnswerTokens);
  std::vector<MarkedToken> tokens = {{kStartToken}};
  const auto add = [&](TokenIds ids, int first_mark, TokenIds other) {
    for (const std::uint32_t id : ids)
      tokens.push_back({id, first_mark + (std::ranges::contains(other, id) ? 1 : 0) +
                                (std::ranges::contains(question, id) ? 2 : 0)});
    tokens.push_back({kBreakToken});
  };
  for (const std::uint32_t id : opening(question, kMostQuestionTokens)) tokens.push_back({id});
  tokens.push_back({kBreakToken});
  add(answer, kAnswerMarks, reply);
  add(both_ends(reply, kMatchOpening, kMatchClosing), kReplyMarks, answer);
  return tokens;
}

}  // namespace demur::engine
