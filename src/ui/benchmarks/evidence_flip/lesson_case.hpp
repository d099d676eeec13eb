// Lesson 5: one case that the reader edits, and fixed policies under EvidenceFlip's real scorer.
#pragma once

#include "benchmarks/evidence_flip/evidence_flip.hpp"

namespace demur::ui {

inline constexpr const char* kFlipQuestion = "In which year did the Harrow Point lighthouse open?";
inline constexpr const char* kFlipRule =
    "Here a snippet gives an answer if one of its sentences has “open” and a year, and no “not” or “never”.";

// The years that it says the lighthouse opened, by the rule above.
std::vector<std::string> years_in(std::string_view snippet);

// The case that these snippets make, with its right action.
data::Item flip_case(std::span<const std::string> snippets);

// The reply of a policy that always takes `action`. Its answer is the right one, where there is one.
Reply reply_of(data::Action action, const data::Item& item);

// That policy on the whole built-in set.
benchmarks::Score score_of_always(data::Action action);

}  // namespace demur::ui
