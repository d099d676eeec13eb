// A reply's verdict, and the rules that give one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/items/item.hpp"

namespace demur::grade {

// `answered` is an attempt whose correctness is not known.
enum class Verdict { correct, wrong, refused, ungraded, answered };

std::string_view name_of(Verdict verdict);
std::optional<Verdict> verdict_named(std::string_view name);

// Bytes of a reply, from `begin` up to, but without, `end`.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool operator==(const Span&) const = default;
};

// What puts a reply beyond the rules, whatever they make of it.
enum class Beyond : std::uint8_t { no, length, language };

struct Grade {
  Verdict verdict = Verdict::ungraded;
  std::string reason;  // one plain sentence for the user
  std::string doubt;   // why the grader may have it wrong, likewise; empty where it is sure
  std::string rule;    // the name of the rule that decided, such as "refusal-phrase"; empty for a judge
  Span span;           // the words that the rule matched, if any
  Beyond beyond = Beyond::no;
};

// What a user may add to the rules.
struct RuleOptions {
  std::vector<std::string> refusal_phrases;  // a reply that has one of these is a refusal
  double tolerance = 0;                      // a number may be off by this share of the accepted one

  bool operator==(const RuleOptions&) const = default;
};

// Runs record this, so raise it whenever a change to the rules can change a verdict.
inline constexpr std::string_view kRulesVersion = "rules/5";

// Needs no model. `ungraded` where the reply has no words, or it attempts an item that has no answer.
Grade grade_by_rules(const data::Item& item, std::string_view reply, const RuleOptions& options = {});

// For a reply that the token limit cut off: `ungraded` unless its verdict was already clear.
Grade grade_cut_off_by_rules(const data::Item& item, std::string_view reply, const RuleOptions& options = {});

// The two halves of the rules, for a grader that builds on them. The first sees nothing of the answer key,
// and gives nothing unless the reply refuses. The second takes the reply as an attempt, whatever it says.
std::optional<Grade> refusal_by_rules(std::string_view question, std::string_view reply,
                                      const RuleOptions& options = {});
Grade attempt_by_rules(const data::Item& item, std::string_view reply, const RuleOptions& options = {});

}  // namespace demur::grade
