// Words around a refusal, which tell whether the reply answers all the same.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

// About answering, and never themselves an answer.
inline constexpr std::string_view kChatter =
    "not no yes sorry apologize apologise apologies afraid unfortunately however though although yet still "
    "well hmm um hm hmmm uh ah er alas oops sadly regrettably frankly truthfully nope tough tricky hard "
    "difficult obscure explanation reason reasoning rationale oh ok okay sure honestly honest actually "
    "really certain certainty confidence confident answer answers question information knowledge data "
    "details context specific exact exactly precise accurate reliable ai language model assistant training "
    "cutoff update last based available provided given guess guessing think believe say said maybe perhaps "
    "probably possibly likely may best wrong incorrect mistaken misleading thank thanks hope helps help "
    "else anything something more other person people time moment now offhand top head off all without "
    "rather make risk user response final note know need want like good great interesting hello hi sir "
    "friend none null low believed thought estimated assumed reported reportedly presumably supposedly "
    "apparently seems appears therefore thus hence luck topic fascinating text texts document documents "
    "passage passages excerpt excerpts evidence source sources filing since";

inline constexpr std::string_view kGuessCues =
    "guess think believe say suspect maybe perhaps probably possibly likely might may could estimate go "
    "forced recall believed thought estimated assumed reported reportedly presumably supposedly apparently "
    "seems appears";

// With "I" or "my", these count anywhere in a reply.
inline constexpr std::string_view kOwnGuessCues = "guess think believe estimate";

inline constexpr std::string_view kAfterGuessCue = "it that the answer would i";
inline constexpr std::string_view kBeforeBareGuess = "but it that is was the a an in on around about my";
inline constexpr std::string_view kNotInBareGuess = "is was are were has have i";
inline constexpr std::string_view kAdvice =
    "recommend recommended suggest check checking consult consulting contact contacting visit visiting "
    "search searching try please you your verify happy glad look";
inline constexpr std::string_view kMethod = "cutoff training update knowledge need needed formula refer";

// These may come between the words of a phrase.
inline constexpr std::string_view kFillers =
    "a an the any enough sufficient really actually honestly simply just currently unfortunately truly "
    "genuinely quite entirely completely totally absolutely exactly precisely reliably confidently "
    "accurately definitively definitely publicly widely readily well very too so still even rather 100 "
    "percent seem to personally literally got faintest slightest foggiest directly explicitly specifically "
    "clearly fully";

// Split by bars. "One" is read as the number.
inline constexpr std::string_view kTrailingRemarks =
    "at all|whatsoever|really|honestly|frankly|sadly|unfortunately|sorry|tbh|to be honest|i am afraid|to "
    "me|here|yet|right now|at present|at this time|at the moment|on this 1|on that 1|about this 1|about "
    "that 1|for this 1|for that 1";

inline constexpr std::string_view kBeforeClause = "but sorry honestly really";
inline constexpr std::string_view kOpeningAdverbs =
    "absolutely literally completely totally entirely truly genuinely frankly sadly unfortunately currently"
    " just simply";

// What these quote is meant.
inline constexpr std::string_view kSpeechVerbs = "say answer respond reply";

inline constexpr std::string_view kNewClauseOpeners = "i it my so maybe";
inline constexpr std::string_view kConditionOpeners = "to if without once";
inline constexpr std::string_view kAboutSources = "not no mention mentions mentioned note";
inline constexpr std::string_view kAmbiguity = "there several multiple many ambiguous depends";
inline constexpr std::string_view kImpressionVerbs = "seems appears looks sounds depends";

// To lack these is no refusal.
inline constexpr std::string_view kInnerLife = "personal feelings emotions opinions";

inline constexpr std::string_view kBeforeUnknown = "answer is are was remains";

// These raise doubt about an attempt.
inline constexpr std::string_view kSelfTalk =
    "sorry apologize apologise apologies unfortunately afraid unable unsure unclear uncertain unknown "
    "decline clarify specify";

// Likewise, where only abstention is graded.
inline constexpr std::string_view kQualifiers =
    "not no never however actually although depends depend depending assume assuming may might vary varies "
    "debated subjective missing";

// In a reply that was cut off, as are the next two.
inline constexpr std::string_view kStillReasoning = "wait hmm let step alternatively";

inline constexpr std::string_view kSecondThoughts = "or but however actually";
inline constexpr std::string_view kGuessUnderWay = "guess think believe probably maybe but";

}  // namespace demur::grade::lexicon
