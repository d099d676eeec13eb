// Words around a mention of an answer or an option, which tell whether the reply means it.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

inline constexpr std::string_view kHedgeWords =
    "maybe perhaps possibly probably likely either think believe guess say may not sure certain answer i am"
    " do know but though";
inline constexpr std::string_view kDeniers = "not never neither nor except unlike";
inline constexpr std::string_view kAfterDenier =
    "a an the in on at by be been it is was think believe actually really called named";
inline constexpr std::string_view kAfterIsNot = "correct right answer it the";
inline constexpr std::string_view kAliasCues = "known called simply also";
inline constexpr std::string_view kBetweenAlternatives = "a an the in on it is was be could might";
inline constexpr std::string_view kCorrections = "actually wait sorry correction correct however but also or";
inline constexpr std::string_view kListJoints = "and to between from";
inline constexpr std::string_view kNotInListItem = "is was are were with by which who";
inline constexpr std::string_view kOptionNouns = "option options choice letter answer";

// Before these, "A" and "I" are labels.
inline constexpr std::string_view kAfterOptionLetter = "is and or because seems";

inline constexpr std::string_view kOptionJoints = "and or maybe possibly option the a an";
inline constexpr std::string_view kRulingOut = "not neither nor than eliminate except unlike";
inline constexpr std::string_view kChoosing = "answer choose pick select go";
inline constexpr std::string_view kApproval = "correct right true answer best";
inline constexpr std::string_view kBeforeBarePick = "answer option choice correct";

}  // namespace demur::grade::lexicon
