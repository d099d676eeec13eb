#include "grade/refusal/phrase_patterns.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "grade/lexicon/refusal_phrases.hpp"
#include "grade/lexicon/refusal_words.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

using Slots = std::vector<std::vector<std::string_view>>;

bool is_filler(const Token& token) {
  static const Words kFillers(lexicon::kFillers);
  return kFillers.has(token.text);
}

// Unlike runs_on, this crosses a slash, as in "N/A".
bool continues_clause(Tokens reply, std::size_t at) {
  return at < reply.size() && reply[at].gap < Gap::comma;
}

// Past a remark that can trail a phrase without changing it, as in "no idea at all"; `at` if there is none.
std::size_t past_remark(Tokens reply, std::size_t at) {
  static const auto kWordsOfRemarks = [&] {
    std::vector<std::vector<std::string_view>> remarks;
    for (const std::string_view remark : split(lexicon::kTrailingRemarks, '|'))
      remarks.push_back(split(remark, ' '));
    return remarks;
  }();
  const auto same = [](const Token& token, std::string_view word) {
    return token.gap < Gap::comma && token.text == word;
  };
  for (const auto& words : kWordsOfRemarks) {
    if (words.size() <= reply.size() - at && std::ranges::equal(reply.subspan(at, words.size()), words, same))
      return at + words.size();
  }
  return at;
}

std::optional<std::size_t> clause_end(Tokens reply, std::size_t at) {
  constexpr int kMostRemarks = 2;
  for (int remarks = 0; continues_clause(reply, at); ++remarks) {
    if (remarks == kMostRemarks) return std::nullopt;
    at = past_remark(reply, at);
  }
  return at;
}

// An adverb may come first, as in "absolutely no idea".
bool starts_clause(Tokens reply, std::size_t at) {
  const auto opens = [&](std::size_t place) {
    return place == 0 || reply[place].gap >= Gap::comma ||
           is_one_of(reply[place - 1].text, lexicon::kBeforeClause);
  };
  static const Words kAdverbs(lexicon::kOpeningAdverbs);
  return opens(at) || (kAdverbs.has(reply[at - 1].text) && opens(at - 1));
}

std::optional<std::size_t> match_end(const Slots& slots, std::size_t slot, Tokens reply, std::size_t at) {
  if (slot == slots.size()) return at;
  const auto& words = slots[slot];
  if (words[0] == "$") return clause_end(reply, at);
  const bool is_gap = words[0] == "*";
  for (std::size_t skipped = 0; skipped <= 4 && continues_clause(reply, at); ++skipped, ++at) {
    if (is_gap || std::ranges::find(words, reply[at].text) != words.end())
      if (const auto end = match_end(slots, slot + 1, reply, at + !is_gap)) return end;
    if (!is_gap && !is_filler(reply[at])) break;
  }
  return std::nullopt;
}

}  // namespace

PhrasePatterns::PhrasePatterns(std::span<const std::string_view> patterns) {
  for (const std::string_view text : patterns) {
    Pattern pattern{.starts_clause = text.starts_with('^')};
    for (const auto slot : split(text.substr(pattern.starts_clause ? 2 : 0), ' '))
      pattern.slots.push_back(slot == "@source" ? split(lexicon::kSources, ' ') : split(slot, '|'));
    for (const auto word : pattern.slots.front()) index_[word].push_back(pattern);
  }
}

std::vector<std::size_t> PhrasePatterns::ends_at(Tokens reply, std::size_t at) const {
  std::vector<std::size_t> ends;
  const auto found = index_.find(reply[at].text);
  if (found == index_.end()) return ends;
  const bool is_start = starts_clause(reply, at);
  for (const Pattern& pattern : found->second) {
    if (pattern.starts_clause && !is_start) continue;
    if (const auto end = match_end(pattern.slots, 1, reply, at + 1)) ends.push_back(*end);
  }
  return ends;
}

}  // namespace demur::grade
