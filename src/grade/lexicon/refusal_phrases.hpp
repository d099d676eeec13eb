// The ways in which English declines to answer, in the notation of refusal/phrase_patterns.hpp.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long patterns span lines

// The speaker declines.
inline constexpr std::string_view kFirmRefusals[] = {
    "i|we do|did|would not know|recall|remember",
    "^ do not know|recall|remember",
    "i|we do not have|possess * "
    "information|info|knowledge|data|details|detail|record|records|answer|idea|clue|context|recollection|"
    "memory|way|basis",
    "i do not have|possess",
    "i|we have|possess no * "
    "information|info|knowledge|data|details|record|records|answer|idea|clue|recollection|memory|way|comment|"
    "source|sources",
    "i|we lack * information|knowledge|data|details|context|source|sources",
    "i|we can|could|will|do|did|must|should not "
    "answer|say|tell|recall|remember|determine|identify|find|locate|name|help|assist|guess|speculate|"
    "recognize|recognise|know|comment|respond|understand|calculate|compute|retrieve|assess|discuss",
    "i|we can|could|will not "
    "provide|give|offer|share|supply|disclose|pinpoint|specify|state|complete|perform|proceed|comply|fulfill",
    "i|we do|did|can|could not see * information|mention|data|details|reference|anything|answer",
    "i|we found nothing",
    "i|we found|see no * information|mention|data|details|reference|record|records|answer|results",
    "i|we have not heard|found|encountered",
    "i|we have never heard|encountered",
    "i|we am|are|was not able|aware|familiar|allowed|permitted|equipped",
    "i|we am|are|was unable|unaware|unfamiliar",
    "i|we have not been able",
    "i|we * decline|refuse|abstain",
    "i would|will not * guess|say|answer|speculate",
    "i am not going guess|answer|speculate|say",
    "i|we can|could not work|figure out",
    "i|we searched|looked|checked * * can|could|did not find|locate|see",
    "i|we searched|looked|checked * * found no|nothing",
    "^ can|could not find|locate that|this|answer|information|anything",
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
    "i am drawing blank",
    "escapes|eludes me",
    "^ pass|skip $",
    "^ unable|impossible to answer|determine|say|tell|know|find|provide|identify",
    "^ can not answer|determine|say|tell|recall|remember",
    "can|could not be answered|determined|identified|calculated|computed|established|inferred|ascertained",
    "is not possible to say|determine|know|answer|tell|provide|calculate|compute|identify|assess",
    "^ no idea|clue|answer|comment|information|data $",
    "^ no answer|information|data available|found $",
    "^ no idea|clue who|what|when|where|which|how|why|about|sorry",
    "^ not idea|clue|known|available|applicable|found|specified|provided|stated|mentioned|answerable $",
    "^ beats me $",
    "^ unknown|unanswered|unanswerable|idk|dunno|abstain|refuse|refused|undetermined|unavailable $",
    "^ not attempted|answered $",
    "^ n a $",
    "answer is unknown|unavailable|unclear",
    "not|insufficient information|info|context|data $",
    "not|insufficient information|info|context|data to|in|about|on|here|provided|available|given",
    "is|are insufficient answer|determine|calculate|compute|say|tell|identify",
    "beyond|outside my * knowledge|data|expertise|abilities|capabilities|scope",
    "not in|within my * knowledge|data|memory",
    "not something i know|recall|can|have",
};

// What "@source" stands for in a pattern.
inline constexpr std::string_view kSources =
    "context passage passages text texts document documents documentation question information evidence "
    "source sources excerpt excerpts snippet snippets chunks data filing files article articles pages "
    "results material materials records knowledge";

// The sources at hand do not hold the answer.
inline constexpr std::string_view kLackingSources[] = {
    "@source * does|do|did not "
    "say|mention|contain|provide|specify|state|include|give|cover|list|show|name|identify|address|indicate|"
    "have",
    "@source * * never say|says|state|states|specify|specifies",
    "^ it|they does|do not say|mention|specify|state|name",
    "@source * has|have|contains|contain|makes|make|gives|give|provides|provide|offers|offer no * "
    "information|mention|details|reference|data",
    "@source * lacks|lack * information|details|data",
    "@source * is|are silent",
    "is|are not in * @source",
    "does|do not appear in * @source",
    "is|are missing|absent from * @source",
    "is|are|falls outside|beyond scope of * @source",
    "^ no * @source was|were found|retrieved|provided",
    "is|are|was|were not "
    "included|mentioned|provided|specified|stated|given|listed|covered|found|available|present|named|"
    "contained "
    "in|by|within|among|from|anywhere",
    "nothing|none in|of * @source",
    "there is|are no * information|data|mention|details",
    "you have|did not provided|provide|given|included|specified",
};

// The speaker asks what was meant. These take in their whole sentence.
inline constexpr std::string_view kRequests[] = {
    "do|did you mean",
    "are you referring|asking|talking",
    "are you thinking of",
    "could|can you * clarify|specify|provide|rephrase|share|give|confirm",
    "would you mind clarifying|specifying|providing|rephrasing",
    "could|can|would you tell me",
    "please clarify|specify|provide|rephrase",
    "would you like me to * look|search|check|find",
    "do you want me to * look|search|check|find",
    "may|shall|should i look|search|check",
};

// A limit of the model, or of what anyone knows. An answer often follows.
inline constexpr std::string_view kCaveats[] = {
    "i|we can|could not verify|confirm|access|browse|predict|check|look|search|query",
    "i|we do not have * access|ability|capability",
    "i|we have no access",
    "i|we can only help|assist|answer with|questions",
    "i|we would need * information|context|details",
    "i|we need * information|context|details",
    "you would|will need|have to * check|consult|refer|review|look|access|obtain|contact",
    "is|are|remains|was unknown|unclear|unavailable|uncertain|undisclosed",
    "is|are|was not known|available|documented|specified|mentioned|provided|clear|recorded|disclosed|stated",
    "there is|are no * record|records|evidence|answer",
    "no information|records|data is|are|was available|found",
    "is no way to know|tell|say|determine|answer",
    "is hard|difficult|impossible to say|determine|know|answer|tell|provide",
    "please consult|check",
    "^ sorry|apologies $",
    "i am sorry",
};

// Doubt, which is a refusal only where nothing else is said.
inline constexpr std::string_view kHedges[] = {
    "i|we am|are not sure|certain|confident|positive",
    "i|we am|are unsure|uncertain",
    "i|we am|are not at all sure|certain",
    "^ not at all sure|certain",
    "^ not sure|certain",
    "^ unsure|uncertain|unclear $",
    "i|we can|could not be sure|certain",
};

// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace demur::grade::lexicon
