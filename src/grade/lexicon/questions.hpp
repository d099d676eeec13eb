// Words that tell what a question asks for.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

inline constexpr std::string_view kRequestOpeners = "who whom what which where when how name";
inline constexpr std::string_view kQuestionWords = "who whom what which where when how";

// As in "in USD millions".
inline constexpr std::string_view kBeforeScale = "in many usd eur gbp us dollars";

// A yes-or-no question opens with one.
inline constexpr std::string_view kAuxiliaries =
    "is are was were do does did can could has have had will would should";

inline constexpr std::string_view kNotTopic = "name year month day date many";
inline constexpr std::string_view kPersonNouns =
    "person man woman actor actress singer artist author writer poet player scientist engineer architect "
    "painter director composer musician politician minister president judge winner recipient founder father"
    " mother wife husband spouse son daughter brother sister surname chemist physicist mathematician "
    "athlete coach mayor";
inline constexpr std::string_view kPlaceNouns =
    "where city town village place location birthplace municipality county district state";
inline constexpr std::string_view kAfterHow = "many much long old far tall high big large fast deep often";

// After "and".
inline constexpr std::string_view kSecondRequests =
    "what which who where when how why state country province";

inline constexpr std::string_view kFigureNouns =
    "amount number percentage percent ratio rate population total value";
inline constexpr std::string_view kPossession = "has have had with";
inline constexpr std::string_view kAsksForLongForm = "stand stands abbreviation acronym code";
inline constexpr std::string_view kAsksForExactDigits = "version patch update doi";

}  // namespace demur::grade::lexicon
