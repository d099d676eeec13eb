// What a model judge is asked: by Demur's prompt, or by the user's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grade/judge/verdicts.hpp"

namespace demur::grade {

// `text` between tags that carry a hash of `reply`. A reply cannot hold its own hash, so it cannot close
// them.
std::string fenced(std::string_view tag, std::string_view text, std::string_view reply);

// For a reply that was cut off, the judge may say that it cannot tell.
Chat judge_chat(const data::Item& item, std::string_view reply, bool cut_off);

// Such as a benchmark's official one.
struct JudgePrompt {
  std::string text;                // empty for Demur's own
  std::vector<VerdictWord> words;  // empty for the usual ones

  bool operator==(const JudgePrompt&) const = default;
};

// What a prompt can have filled in. Each has several names, in one pair of braces or two.
enum class Blank { question, context, answer, reply };

bool has_blank(std::string_view prompt, Blank blank);

// The user's prompt as it stands, with its blanks filled in.
Chat own_judge_chat(const JudgePrompt& prompt, const data::Item& item, std::string_view reply);

}  // namespace demur::grade
