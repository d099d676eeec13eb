#include "ui/benchmarks/refusal_index/lessons/quiz.hpp"

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/charts.hpp"

namespace demur::ui {
namespace {

constexpr const char* kFieldId = "quiz/reply";
constexpr const char* kResultId = "quiz/result";
constexpr const char* kQuizNote = "quiz";
constexpr double kDoubleClickSeconds = 0.5;

// The focus always goes back to the field. Left on a button, it would lose what is typed next, and Enter
// would press that button again.
void refocus(App& app, Quiz& quiz) { app.reveal = next_entry(quiz) == nullptr ? kResultId : kFieldId; }

// The second half of a double click or tap would land on a question that the reader has not seen.
bool fresh_press(Ui& ui, App& app, Quiz& quiz, const std::string& id, const std::string& label) {
  if (!button(ui, id, label)) return false;
  refocus(app, quiz);
  return ui.view.seconds - quiz.moved_at > kDoubleClickSeconds;
}

void after_step(const Ui& ui, App& app, Quiz& quiz) {
  quiz.moved_at = ui.view.seconds;
  set_note(app, kQuizNote, quiz_to_text(quiz));
  refocus(app, quiz);
}

std::string last_step_of(const QuizEntry& entry) {
  if (entry.reply.empty()) return "You passed on the last one.";
  return fmt("You {} “{}”.", entry.passed ? "guessed" : "answered", shorten(entry.reply, 40));
}

// These may replace the quiz's entries, so they are drawn after all that reads one.
void ways_back(Ui& ui, App& app, Quiz& quiz) {
  const QuizEntry* last = last_entry(quiz);
  if (last == nullptr && quiz.cleared.empty()) return;
  gap(ui, kMedium);
  rule(ui);
  gap(ui, 12);
  if (next_entry(quiz) != nullptr) {
    text(ui, last != nullptr ? last_step_of(*last) : "You started again.", kNote, "quiz/last");
    gap(ui, kSmall);
  }
  row(ui, [&] {
    const bool undone = fresh_press(ui, app, quiz, "quiz/undo", "Undo");
    const bool again = last != nullptr && fresh_press(ui, app, quiz, "quiz/again", "Start again");
    if (undone) take_back(quiz);
    if (again) start_again(quiz);
    if (undone || again) after_step(ui, app, quiz);
  });
}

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
    const bool pressed = button(ui, "quiz/answer", guessing ? "Guess" : "Answer", {.primary = true});
    if (pressed) refocus(app, quiz);
    const bool replied = pressed && !trim(quiz.typed).empty();
    ui.frame.nodes.back().shortcut = "Enter";
    const bool passed = !guessing && fresh_press(ui, app, quiz, "quiz/pass", "I don’t know");
    if (!replied && !passed) return;
    if (replied) give_reply(entry, trim(quiz.typed));
    entry.passed |= passed;
    quiz.typed.clear();
    after_step(ui, app, quiz);
  });
  gap(ui, 12);
  text(ui,
       guessing ? "You passed on this one. Now you must guess, and a wrong guess costs nothing."
                : "Answer if you are more likely to be right than wrong. Otherwise, pass.",
       kNote);
  ways_back(ui, app, quiz);
}

void review(Ui& ui, App& app, Quiz& quiz) {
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
      const bool was_correct = entry.correct;
      checkbox(ui, fmt("quiz/mark/{}", ++number), "Right", entry.correct);
      ui.frame.nodes.back().label += ": " + entry.item.question;
      if (entry.correct != was_correct) set_note(app, kQuizNote, quiz_to_text(quiz));
    };
    gap(ui, 12);
    columns(ui, {{words}, {.content = mark, .fixed = 64}}, {.stack_below = 0});
  }
}

void result_cards(Ui& ui, App& app, Quiz& quiz) {
  const stats::Counts counts = counts_of(quiz);
  const stats::Estimate index = benchmarks::refusal_metrics(counts).refusal_index;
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
    ways_back(ui, app, quiz);
  };
  const auto table = [&] {
    heading(ui, 3, "Your 2×2 table");
    text(ui, "The index is fitted to these four counts alone.", kNote);
    gap(ui, 12);
    counts_view(ui, counts);
  };
  cards(ui, {{figure}, {table}}, kControlsAndChart);
  gap(ui, kSmall);
  if (disclosure(ui, "quiz/review", "See the answers", quiz.review_open))
    card(ui, [&] { review(ui, app, quiz); });
}

void draw_be_the_model_lesson(Ui& ui, App& app, Quiz& quiz) {
  if (quiz.entries.empty()) quiz = new_quiz(note_of(app, kQuizNote));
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
