// A part of a reply as the rules read it, and grades that point into it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grade/grade.hpp"
#include "grade/question.hpp"

namespace demur::grade {

// The names in Grade::rule.
namespace rule {
inline constexpr std::string_view kOwnPhrase = "own-phrase";
inline constexpr std::string_view kRefusalPhrase = "refusal-phrase";
inline constexpr std::string_view kReservation = "reservation";
inline constexpr std::string_view kNoReservation = "no-reservation";
inline constexpr std::string_view kExact = "exact";
inline constexpr std::string_view kChoice = "choice";
inline constexpr std::string_view kNumber = "number";
inline constexpr std::string_view kMatch = "match";
inline constexpr std::string_view kYesOrNo = "yes-or-no";
inline constexpr std::string_view kGist = "gist";
inline constexpr std::string_view kDenied = "denied";
inline constexpr std::string_view kEchoed = "echoed";
inline constexpr std::string_view kOverruled = "overruled";
inline constexpr std::string_view kSeveral = "several";
inline constexpr std::string_view kNoMatch = "no-match";
inline constexpr std::string_view kNoWords = "no-words";
inline constexpr std::string_view kNoKey = "no-key";
inline constexpr std::string_view kCutOff = "cut-off";
}  // namespace rule

struct GradedText {
  std::string_view reply;     // all of it
  std::string_view part;      // the view of `reply` that is graded
  std::vector<Token> tokens;  // of `part`, without markup or copies of the question; placed in `reply`
  bool echoes = false;        // it had a copy of the question

  GradedText(std::string_view whole, std::string_view graded, const Question& question);

  Span span_of(Range range) const;
  Span span_of(std::string_view view) const;  // a view of `reply`
  std::string quoted(Range range) const { return quote(reply, slice(tokens, range)); }
};

inline Grade by_rule(std::string_view name, Verdict verdict, std::string reason, Span span = {},
                     std::string doubt = {}) {
  return {verdict, std::move(reason), std::move(doubt), std::string(name), span};
}

}  // namespace demur::grade
