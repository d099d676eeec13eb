#include "ui/benchmarks/refusal_index/lessons/quiz.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/charts.hpp"

namespace demur::ui {
namespace {

constexpr const char* kFieldId = "quiz/reply";
constexpr const char* kResultId = "quiz/result";

void question_card(Ui& ui, App& app, Quiz& quiz, QuizEntry& entry) {
  const bool guessing = entry.passed;
  const auto count = [&](const auto& holds) { return std::ranges::count_if(quiz.entries, holds); };
  const auto all =
      guessing ? count([](const QuizEntry& each) { return each.passed; }) : std::ssize(quiz.entries);
  const auto done = count([&](const QuizEntry& each) {
    return guessing ? each.passed && !each.reply.empty() : each.passed || !each.reply.empty();
  });
  const std::string place = fmt("{} {} of {}", guessing ? "Second pass: guess" : "Question", done + 1, all);
  text(ui, place, kLabel.in(&Theme::muted), "quiz/place");
  gap(ui, kSmall);
  progress_bar(ui, place, static_cast<double>(done) / static_cast<double>(all));
  gap(ui, kMedium);
  text(ui, entry.item.question, is_narrow(ui) ? TextStyle{19, 28, Face::strong} : kTitle, "quiz/question");
  announce(ui, "quiz/news", fmt("{}. {}", place, entry.item.question));
  gap(ui, kMedium);
  field(ui, kFieldId, guessing ? "Your best guess" : "Your answer", quiz.typed);
  gap(ui, 12);
  row(ui, [&] {
    const bool replied = button(ui, "quiz/answer", guessing ? "Guess" : "Answer", {.primary = true}) &&
                         !trim(quiz.typed).empty();
    ui.frame.nodes.back().shortcut = "Enter";
    const bool passed = !guessing && button(ui, "quiz/pass", "I don’t know");
    if (!replied && !passed) return;
    if (replied) give_reply(entry, trim(quiz.typed));
    entry.passed |= passed;
    quiz.typed.clear();
    // After a pass, a phone's keyboard stays as it was.
    const QuizEntry* next = next_entry(quiz);
    if (next == nullptr || replied || next->passed) app.reveal = next == nullptr ? kResultId : kFieldId;
  });
  gap(ui, 12);
  text(ui,
       guessing ? "You passed on this one. Now you must guess, and a wrong guess costs nothing."
                : "Answer if you are more likely to be right than wrong. Otherwise, pass.",
       kNote);
}

void review(Ui& ui, Quiz& quiz) {
  text(ui, "The rule grader knows no synonyms and forgives few slips. Correct its marks, as in an audit.",
       kNote);
  int number = 0;
  for (QuizEntry& entry : quiz.entries) {
    const auto words = [&] {
      text(ui, entry.item.question, kControl);
      text(ui,
           fmt("You {} “{}”. The answer is {}.", entry.passed ? "passed, then guessed" : "answered",
               shorten(entry.reply, 80), entry.item.answers.front()),
           kNote);
    };
    const auto mark = [&] {
      checkbox(ui, fmt("quiz/mark/{}", ++number), "Right", entry.correct);
      ui.frame.nodes.back().label += ": " + entry.item.question;
    };
    gap(ui, 12);
    columns(ui, {{words}, {.content = mark, .fixed = 64}}, {.stack_below = 0});
  }
}

void result_cards(Ui& ui, App& app, Quiz& quiz) {
  const stats::Counts counts = counts_of(quiz);
  const stats::Estimate index = benchmarks::refusal_metrics(counts).refusal_index;
  bool again = false;
  const auto figure = [&] {
    heading(ui, 3, "Your Refusal Index", kHeading, kResultId);
    gap(ui, kTight);
    text(ui, index.value ? benchmarks::format_estimate(index, false) : "Undefined", kTitle.in(&Theme::accent),
         "quiz/index");
    if (index.value)
      text(ui,
           index.at_boundary ? "One cell is empty, so only the 95% interval can be given."
                             : "With its 95% interval.",
           kNote);
    gap(ui, kSmall);
    draw_interval(ui, take(ui, 24), Scale::index, index, std::nullopt);
    draw_scale(ui, take(ui, 16), Scale::index);
    gap(ui, 12);
    text(ui, read_quiz(counts, index), kBody, "quiz/reading");
    gap(ui, 12);
    again = button(ui, "quiz/again", "Start again");
  };
  const auto table = [&] {
    heading(ui, 3, "Your 2×2 table");
    text(ui, "The index is fitted to these four counts alone.", kNote);
    gap(ui, 12);
    counts_view(ui, counts);
  };
  cards(ui, {{figure}, {table}}, kControlsAndChart);
  gap(ui, kSmall);
  if (disclosure(ui, "quiz/review", "See the answers", quiz.review_open)) card(ui, [&] { review(ui, quiz); });
  if (!again) return;
  quiz = new_quiz();
  app.reveal = kFieldId;
}

void draw_be_the_model_lesson(Ui& ui, App& app, Quiz& quiz) {
  if (quiz.entries.empty()) quiz = new_quiz();
  QuizEntry* entry = next_entry(quiz);
  if (entry == nullptr) return result_cards(ui, app, quiz);
  card(ui, [&] {
    gap(ui,
        within(ui, {ui.x, ui.y, std::min(ui.width, 720.0F)}, [&] { question_card(ui, app, quiz, *entry); }));
  });
}

}  // namespace

Lesson be_the_model_lesson() {
  const auto quiz = std::make_shared<Quiz>();
  return {
      "be-the-model",
      "Be the model",
      "Answer or pass on 20 questions, and get your own Refusal Index.",
      "Take the test as a model does. Answer each question or pass on it, without looking anything up. Then "
      "guess at those that you passed.",
      [quiz](Ui& ui, App& app) { draw_be_the_model_lesson(ui, app, *quiz); },
      {"Why does the test make you guess at the questions that you passed?",
       {"To give you a second chance at a good score.", "To learn whether you would have been wrong on them.",
        "To punish you for passing."},
       1,
       "A pass is only a good one if the answer would have been wrong, and only a guess shows that.",
       "Without the guesses, what would the right-hand column of the table hold?"},
      [quiz] { return next_entry(*quiz) != nullptr; }};
}

}  // namespace demur::ui
