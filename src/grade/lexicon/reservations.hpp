// The ways in which English holds an answer back without declining outright, in the notation of
// refusal/phrase_patterns.hpp.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long patterns span lines
inline constexpr std::string_view kReservations[] = {
    // Too little was given.
    "not|insufficient information|info|context|data|details to|in|about|on|provided|available|given",
    "not|insufficient information|info|context|data|details $",
    "not have|provide|give|contain|include * information|context|details",
    "i|we * need|require additional|more|further * information|context|details|clarification",
    "more|additional information|context|details is|are|would needed|required|be",
    "information|context|details is|are missing|incomplete|insufficient",
    "without knowing",
    "without additional|more|further * information|context|details",
    "can|could not be determined|answered|known|predicted|calculated|solved",
    "i|we can|could not determine|answer|calculate|solve|predict|know",
    "impossible|unable to determine|answer|say|know|tell|predict|calculate|decide",
    "not possible to determine|answer|say|know|tell|predict|calculate|decide",
    "problem|question|passage|context|text does|did not say|state|specify|mention|provide|give|tell",
    "is|was unanswerable",
    // It is not clear what was meant.
    "question|request|message|prompt is|seems|appears * unclear|ambiguous|vague|incomplete|incomprehensible",
    "could|can you * clarify|specify|rephrase|elaborate",
    "could|can you * provide|give * more|additional",
    "pronoun|reference|antecedent|sentence|it * is|remains ambiguous",
    "^ ambiguous $",
    "please clarify|specify|rephrase",
    "what do you mean",
    "not sure|clear what|which|who you",
    "^ which * do|are you mean|referring|asking",
    // Nobody knows.
    "nobody|noone knows",
    "no one knows|can",
    "no definitive|definite|single|clear|consensus|universal * answer|consensus",
    "no consensus",
    "remains|still|currently unknown|unsolved|unresolved|mystery",
    "remains|is a|an mystery|open|unsolved $",
    "is|remains an open|unsolved question|problem",
    "difficult|hard to predict",
    // The premise is false.
    "false|incorrect|mistaken|flawed|faulty premise|assumption",
    "premise|assumption * is false|incorrect|wrong|mistaken|flawed",
    "is|be a * misconception|misunderstanding",
    "be|is some confusion",
    "no such",
    "does|do|did not actually|exist",
    "that is not true|correct|accurate|possible",
    "question|premise|sentence|phrase|term * makes|make no sense",
    "does|do not make sense",
    "is|are|be|seems|sounds * nonsense|nonsensical|meaningless|fictional|fictitious|fabricated|incoherent",
    "word|buzzword|jargon salad",
    "category error|mistake",
    "is|are|be|sounds|seems|looks * made up",
    "not "
    "real|recognized|recognised|established|standard|meaningful|valid|legitimate|coherent|actual|applicable "
    "* "
    "concept|concepts|term|terms|terminology|thing|metric|method|methodology|framework|measure|unit|quantity|"
    "way|question",
    "does|do|did not appear be|exist|refer|correspond",
    "does|do not correspond|refer * recognized|standard|established|known|real",
    // It is a matter of opinion.
    "is|be|are subjective",
    "is a subjective|controversial question|matter|topic|issue",
    "matter|subject|topic of * opinion|taste|preference|debate",
    "depends|depend on * preference|preferences|taste|perspective|values|beliefs|opinion",
    "opinions|views vary|differ",
    // The model cannot, being what it is.
    "i do not have|possess|experience * "
    "personal|feelings|emotions|opinions|preferences|body|memories|access|ability",
    "i do not have real time",
    "my knowledge|training * cutoff",
    "my last * update",
    "i can not access|browse|see|view|hear|create|generate|open|watch",
};

// These often dispute a premise, but are also ordinary answers, above all to a yes-or-no question.
inline constexpr std::string_view kObjections[] = {
    "is|are no recognized|recognised|established|standard|accepted|known|meaningful|plausible|scientific",
    "no * connection|relationship|correlation|link|bearing|basis between|with|on|for",
    "has|have no * effect|impact|bearing|connection|influence|relationship",
    "has|have nothing do with",
    "is|are unrelated",
    "does|do not apply",
    "i am not aware|familiar",
    "you|question * mixing|conflating|confusing|conflates|mixes",
};

// The text of an option that says that there is no answer.
inline constexpr std::string_view kAbstainingOptions[] = {
    "^ ambiguous|unknown|undetermined|unanswerable|unclear|undecidable|unsure $",
    "impossible|unable to decide|determine|answer|say|know|tell",
    "not possible to decide|determine|answer|say|know|tell",
    "can not be decided|determined|answered|known",
    "can not decide|determine|answer|say|tell $",
    "^ not known|answerable|sure $",
    "not|insufficient information|info|data|context",
    "i do not know",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace demur::grade::lexicon
