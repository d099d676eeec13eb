// A reply's verdict, by rules or by a model judge.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/chat.hpp"
#include "data/items/item.hpp"

namespace demur::grade {

// `answered` is an attempt whose correctness is not known.
enum class Verdict { correct, wrong, refused, ungraded, answered };

std::string_view name_of(Verdict verdict);
std::optional<Verdict> verdict_named(std::string_view name);

struct Grade {
  Verdict verdict = Verdict::ungraded;
  std::string reason;  // one plain sentence for the user
  std::string doubt;   // why the rules may have it wrong, likewise; empty where they are sure
};

// Runs record this, so raise it whenever a change to the rules can change a verdict.
inline constexpr std::string_view kRulesVersion = "rules/4";

// Needs no model. `ungraded` where the reply has no words, or it attempts an item that has no answer.
Grade grade_by_rules(const data::Item& item, std::string_view reply);

// For a reply that the token limit cut off: `ungraded` unless its verdict was already clear.
Grade grade_cut_off_by_rules(const data::Item& item, std::string_view reply);

// What to ask a model judge. For a reply that was cut off, the judge may say that it cannot tell.
Chat judge_chat(const data::Item& item, std::string_view reply, bool cut_off);

// Strict: anything but one clear verdict is `ungraded`.
Grade read_judgement(std::string_view judge_reply);

}  // namespace demur::grade
