// Lesson 1: the reader takes the Refusal Index's two passes, under the real grader and estimator.
#pragma once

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
  std::string typed;
  bool review_open = false;
};

Quiz new_quiz();

// The first pass in order, then the questions that were passed. Null at the end.
QuizEntry* next_entry(Quiz& quiz);

// In the first pass, a refusal in words is a pass. In the second it is a wrong guess, as it is for a model.
void give_reply(QuizEntry& entry, std::string_view reply);

stats::Counts counts_of(const Quiz& quiz);

std::string read_quiz(const stats::Counts& counts, const stats::Estimate& index);

}  // namespace demur::ui
