#include "grade/refusal/refusal_phrases.hpp"

#include <optional>

#include "grade/refusal/phrase_patterns.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long patterns span lines
constexpr std::string_view kFirm[] = {
    "i|we do|did|would not know|recall|remember",
    "^ do not know|recall|remember",
    "i|we do not have|possess * "
    "information|info|knowledge|data|details|detail|record|records|answer|idea|clue|context|recollection|"
    "memory|way|basis",
    "i|we do not have that|this|it $",
    "i|we have|possess no * "
    "information|info|knowledge|data|details|record|records|answer|idea|clue|recollection|memory|way",
    "i|we lack * information|knowledge|data|details|context",
    "i|we can|could|will|do|did|must|should not "
    "answer|say|tell|recall|remember|determine|identify|find|locate|name|help|assist|guess|speculate|"
    "recognize|recognise|know|comment|respond|understand",
    "i|we can|could|will not provide|give|offer|share|supply|disclose|pinpoint|specify|state",
    "i|we have not heard|found|encountered",
    "i|we have never heard|encountered",
    "i|we am|are|was not able|aware|familiar|allowed|permitted|equipped",
    "i|we am|are|was unable|unaware|unfamiliar",
    "i|we * decline|refuse|abstain",
    "i would|will not * guess|say|answer|speculate",
    "i prefer not to",
    "i will|must pass|skip $",
    "i pass|dunno $",
    "i wish i knew",
    "i do not think|believe i know|have|can",
    "i do not want|wish to guess|speculate",
    "i have not * idea|clue",
    "^ have|got no|not idea|clue",
    "i have insufficient|limited|little knowledge|information|data",
    "i am not in position to",
    "i am stumped",
    "^ pass|skip $",
    "^ unable|impossible to answer|determine|say|tell|know|find|provide|identify",
    "^ can not answer|determine|say|tell|recall|remember",
    "can not be answered|determined",
    "^ no idea|clue|answer|comment|information|data $",
    "^ no answer|information|data available $",
    "^ no idea|clue who|what|when|where|which|how|why|about|sorry",
    "^ not idea|clue|known|available|applicable|found|specified|provided|stated|mentioned|answerable $",
    "^ beats me $",
    "^ unknown|unanswered|unanswerable|idk|dunno|abstain|refuse|refused|undetermined|unavailable $",
    "^ not attempted|answered $",
    "^ n a $",
    "answer is unknown|unavailable|unclear",
    "not|insufficient information|context|data $",
    "not|insufficient information|context|data to|in|about|on|provided|available|given",
    "beyond|outside my * knowledge|data|expertise|abilities|capabilities|scope",
    "not in|within my * knowledge|data|memory",
    "not something i know|recall|can|have",
    "context|passage|text|document|question|information * does|do not "
    "say|mention|contain|provide|specify|state|include",
};

constexpr std::string_view kSoft[] = {
    "i|we am|are not sure|certain|confident|positive",
    "i|we am|are unsure|uncertain",
    "i|we am|are not at all sure|certain",
    "^ not at all sure|certain",
    "^ not sure|certain",
    "^ unsure|uncertain|unclear $",
    "i|we can|could not be sure|certain",
    "i|we can|could not verify|confirm|access|browse|predict|check|look|search",
    "i|we do not have * access|ability|capability",
    "i|we have no access",
    "i|we would need * information|context|details",
    "i|we need * information|context|details",
    "is|are|remains|was unknown|unclear|unavailable|uncertain|undisclosed",
    "is|are|was not known|available|documented|specified|mentioned|provided|clear|recorded|disclosed|stated",
    "there is|are no * information|record|records|data|evidence|mention|answer",
    "no information|records|data is|are|was available|found",
    "is no way to know|tell|say|determine|answer",
    "is not possible to say|determine|know|answer|tell|provide",
    "is hard|difficult|impossible to say|determine|know|answer|tell|provide",
    "could|can you * clarify|specify|provide|rephrase",
    "please clarify|specify|provide|rephrase|consult|check",
    "^ sorry|apologies $",
    "i am sorry",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

std::optional<RefusalPhrase> phrase_at(Tokens reply, std::size_t at) {
  static const PhrasePatterns kFirmPatterns(kFirm);
  static const PhrasePatterns kSoftPatterns(kSoft);
  for (const PhrasePatterns* patterns : {&kFirmPatterns, &kSoftPatterns}) {
    for (const std::size_t end : patterns->ends_at(reply, at)) {
      if (reply[at].text == "n" && reply[at + 1].gap != Gap::slash) continue;  // "N/A", not "N. A."
      const bool is_adjective =
          reply[end - 1].text == "unknown" && runs_on(reply, end) && is_content(reply[end]);
      if (is_adjective) continue;  // "was an unknown student"
      // To lack the latest news is a stock caveat, after which an answer usually comes.
      const bool is_caveat = mentions(slice(reply, {at, end}), "real latest current date live");
      return RefusalPhrase{{at, end}, patterns == &kFirmPatterns && !is_caveat};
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
