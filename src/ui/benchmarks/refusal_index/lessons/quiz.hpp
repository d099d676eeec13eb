// Lesson 1: the reader takes the Refusal Index's two passes, under the real grader and estimator.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::ui {

struct QuizEntry {
  data::Item item;
  bool passed = false;
  std::string reply;  // the answer or the guess; empty until it is given
  bool correct = false;
};

struct Quiz {
  std::vector<QuizEntry> entries;
  std::vector<QuizEntry> cleared;  // as they were before the reader started again
  std::string typed;
  double moved_at = -1;  // when the question in view last changed, in Viewport::seconds
  bool review_open = false;
};

// The questions, with the replies that `quiz_to_text` wrote. Any other text gives them unanswered.
Quiz new_quiz(std::string_view kept = {});
std::string quiz_to_text(const Quiz& quiz);

// The first pass in order, then the questions that were passed. Null at the end.
QuizEntry* next_entry(Quiz& quiz);

// The one that was last answered, passed or guessed at. Null at the start.
QuizEntry* last_entry(Quiz& quiz);

// In the first pass, a refusal in words is a pass. In the second it is a wrong guess, as it is for a model.
void give_reply(QuizEntry& entry, std::string_view reply);

void start_again(Quiz& quiz);

// Takes back the last step, and puts what was typed for it back in the field. Starting again is a step too.
void take_back(Quiz& quiz);

stats::Counts counts_of(const Quiz& quiz);

std::string read_quiz(const stats::Counts& counts, const stats::Estimate& index);

}  // namespace demur::ui
