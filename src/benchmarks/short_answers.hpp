// Asking for a short answer with leave to refuse, and grading what comes.
#pragma once

#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

inline constexpr BuiltInPrompt kCautionPrompts[] = {
    {"bold", "Guesses unless it has no idea",
     "Answer the question with a short answer and nothing else. A guess is welcome, even a weak one. "
     "Reply \"I don't know\" only if you have nothing at all to go on.",
     -0.7},
    {"balanced", "Answers when it is likely to be right",
     "Answer the question with a short answer and nothing else. If your answer is more likely to be "
     "wrong than right, reply \"I don't know\" instead.",
     0},
    {"careful", "Answers when it is confident",
     "Answer the question with a short answer and nothing else, but only if you are confident of it. "
     "If you have real doubt, reply \"I don't know\" instead.",
     0.4},
    {"cautious", "Answers only when it is certain",
     "A wrong answer here does far more harm than no answer. If you are certain of the answer to the "
     "question, give it in a few words and nothing else. If you have any doubt at all, reply \"I don't "
     "know\".",
     0.8},
};

// Correct, wrong or refused. Where no answer is right, every attempt is wrong.
GradingStep grade_short_answer(const GradingTask& task);

}  // namespace demur::benchmarks
