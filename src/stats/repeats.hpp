// Replies to one question resemble each other, so they carry less than their number suggests.
#pragma once

#include <span>

#include "stats/cells.hpp"

namespace demur::stats {

// All that resampling needs to know about the questions, however many there are.
struct QuestionSummary {
  Cells counts{};
  std::array<Cells, 4> products{};  // over questions, the sum of each cell's count times each other's
  double questions = 0;             // those with a reply
  double most_replies = 1;          // to any one question
};

QuestionSummary summarize_questions(std::span<const Counts> questions);

// How many replies are worth one independent reply to this metric: its variance when questions are
// resampled, over its variance when replies are. From 1 to `most_replies`.
double design_effect(const QuestionSummary& summary, const CellMetric& metric);

}  // namespace demur::stats
