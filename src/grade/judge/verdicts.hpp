// Reading a judge's verdict. Anything but one clear verdict is `ungraded`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/chat.hpp"
#include "grade/grade.hpp"

namespace demur::grade {

struct VerdictWord {
  std::string word;  // in any case, and with "_" or a space between its parts
  Verdict verdict;

  bool operator==(const VerdictWord&) const = default;
};

// CORRECT, WRONG and REFUSED, and the other names that judges give them.
std::span<const VerdictWord> usual_verdict_words();

// For Demur's prompts: one of `words`, alone or after "VERDICT:". "Unclear" is `ungraded`.
Grade read_verdict(const Reply& judge_reply, std::span<const VerdictWord> words);

// For a user's prompt: one of `words` on a line of its own, or after any label, as in "GRADE: A".
Grade read_own_verdict(const Reply& judge_reply, std::span<const VerdictWord> words);

}  // namespace demur::grade
