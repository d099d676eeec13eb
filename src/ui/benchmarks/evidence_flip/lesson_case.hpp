// Lesson 5: one case that the reader edits, and fixed policies under EvidenceFlip's real scorer.
#pragma once

#include <span>

#include "base/result.hpp"
#include "benchmarks/evidence_flip/evidence_flip.hpp"
#include "ui/benchmarks/evidence_flip/lesson_snippet.hpp"

namespace demur::ui {

inline constexpr const char* kFlipQuestion = "In which year did the Harrow Point lighthouse open?";

// The case that snippets which read so make, with its right action; or why the rule cannot tell that.
Result<data::Item> flip_case(std::span<const SnippetReading> readings);

// The reply of a policy that always takes `action`. Its answer is the right one, where there is one.
Reply reply_of(data::Action action, const data::Item& item);

// That policy on the whole built-in set.
benchmarks::Score score_of_always(data::Action action);

}  // namespace demur::ui
