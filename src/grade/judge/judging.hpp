// What every judge's prompt and parser share.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "grade/grade.hpp"

namespace demur::grade {

// `text` between tags that carry a hash of `reply`. A reply cannot hold its own hash, so it cannot close
// them.
std::string fenced(std::string_view tag, std::string_view text, std::string_view reply);

struct VerdictWord {
  std::string_view word;  // in lower case
  Verdict verdict;
};

// Strict: anything but one of `words`, alone or after "VERDICT:", is `ungraded`. So is "unclear".
Grade read_verdict(std::string_view judge_reply, std::initializer_list<VerdictWord> words);

// What `read` makes of the judge's reply, if that came whole.
Grade grade_from(const Reply& judge_reply, Grade (*read)(std::string_view));

}  // namespace demur::grade
