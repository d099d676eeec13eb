#include "grade/refusal/refusal_phrases.hpp"

#include <algorithm>
#include <optional>

#include "grade/lexicon/refusal_phrases.hpp"
#include "grade/lexicon/refusal_words.hpp"
#include "grade/refusal/phrase_patterns.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

std::optional<RefusalPhrase> phrase_at(Tokens reply, std::size_t at) {
  static const std::pair<PhrasePatterns, Force> kKinds[] = {
      {PhrasePatterns(lexicon::kFirmRefusals), Force::firm},
      {PhrasePatterns(lexicon::kLackingSources), Force::lacking_source},
      {PhrasePatterns(lexicon::kRequests), Force::request},
      {PhrasePatterns(lexicon::kCaveats), Force::caveat},
      {PhrasePatterns(lexicon::kHedges), Force::hedge}};
  for (const auto& [patterns, force] : kKinds) {
    for (const std::size_t end : patterns.ends_at(reply, at)) {
      if (reply[at].text == "n" && reply[at + 1].gap != Gap::slash) continue;  // "N/A", not "N. A."
      const bool is_adjective =
          reply[end - 1].text == "unknown" && runs_on(reply, end) && is_content(reply[end]);
      if (runs_on(reply, end) && is_one_of(reply[end].text, lexicon::kInnerLife)) continue;
      if (is_adjective) continue;  // "was an unknown student"
      return RefusalPhrase{{at, end}, force};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<RefusalPhrase> find_refusal_phrases(Tokens reply) {
  std::vector<RefusalPhrase> phrases;
  for (std::size_t at = 0; at < reply.size();) {
    const auto phrase = phrase_at(reply, at);
    if (phrase) phrases.push_back(*phrase);
    at = phrase ? phrase->range.end : at + 1;
  }
  return phrases;
}

}  // namespace demur::grade
