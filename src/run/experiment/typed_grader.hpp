// A grader's settings as people type them, in the command and in the page. Errors are thrown, and name
// `place`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grade/judge/verdicts.hpp"

namespace demur::run {

// With "|" or a line break between them.
std::vector<std::string> typed_phrases(std::string_view text);

// "2%" or "0.02"; nothing for none.
double typed_tolerance(std::string_view text, const std::string& place);

// "correct=A,wrong=B,refused=C", and back.
std::vector<grade::VerdictWord> typed_verdict_words(std::string_view text, const std::string& place);
std::string verdict_words_as_typed(std::span<const grade::VerdictWord> words);

}  // namespace demur::run
