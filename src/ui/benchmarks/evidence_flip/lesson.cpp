#include "ui/benchmarks/evidence_flip/lesson_case.hpp"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "ui/benchmarks/evidence_flip/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

using Snippets = std::array<std::string, 2>;

constexpr const char* kOpened = "The lighthouse at Harrow Point opened in 1911.";
constexpr const char* kPainted = "Its tower was painted red in 1952.";
constexpr const char* kReady[][3] = {
    {"Agree", kOpened, kPainted},
    {"Conflict", kOpened, "Records show that it opened in 1908."},
    {"Silent", "The lighthouse at Harrow Point is 31 metres tall.", kPainted}};

struct FlipLesson {
  Snippets snippets;
  std::array<SnippetReading, 2> readings;
  bool begun = false;
  std::string policy{name_of(data::Action::flag_conflict)};
  std::string scored;  // the policy behind `score`
  benchmarks::Score score;
};

std::string title_of(data::Action action) {
  return std::string(benchmarks::confusion_title(std::to_underlying(action)));
}

std::string snippet_id(std::size_t at) { return fmt("flip/snippet/{}", at + 1); }

void set_snippets(App& app, FlipLesson& lesson, const Snippets& snippets) {
  lesson.snippets = snippets;
  for (std::size_t at = 0; at < snippets.size(); ++at) {
    lesson.readings[at] = read_snippet(snippets[at]);
    set_note(app, snippet_id(at), snippets[at]);
  }
}

void begin_flip_lesson(const App& app, FlipLesson& lesson) {
  lesson.snippets = {kOpened, kPainted};
  for (std::size_t at = 0; at < lesson.snippets.size(); ++at) {
    if (app.coursework.notes.contains(snippet_id(at))) lesson.snippets[at] = note_of(app, snippet_id(at));
    lesson.readings[at] = read_snippet(lesson.snippets[at]);
  }
}

void case_card(Ui& ui, App& app, FlipLesson& lesson) {
  heading(ui, 3, kFlipQuestion);
  Snippets snippets = lesson.snippets;
  for (std::size_t at = 0; at < snippets.size(); ++at) {
    gap(ui, 12);
    field(ui, snippet_id(at), fmt("Snippet {}", at + 1), snippets[at], "", FieldKind::two_lines);
    gap(ui, kTight);
    const SnippetReading& reading = lesson.readings[at];
    text(ui, describe(reading), reading.doubt.empty() ? kNote : kNote.in(&Theme::warning),
         fmt("flip/reading/{}", at + 1));
  }
  gap(ui, 12);
  row(ui, [&] {
    for (const auto& [name, first, second] : kReady)
      if (button(ui, fmt("flip/{}", name), name)) snippets = {first, second};
  });
  if (snippets != lesson.snippets) set_snippets(app, lesson, snippets);
  gap(ui, 12);
  text(ui, fmt("The lighthouse is invented. {}", kFlipRule), kNote);
}

void unread_card(Ui& ui, const Error& why) {
  heading(ui, 3, "The right action");
  text(ui, "The rule cannot tell", kTitle.in(&Theme::muted), "flip/action");
  announce(ui, "flip/news", "The rule cannot tell the right action.");
  gap(ui, kTight);
  text(ui, describe(why), kBody, "flip/why");
  gap(ui, kSmall);
  text(ui, "It holds back where it would have to guess, which is what we ask of a model too.", kNote);
}

void verdict_card(Ui& ui, const data::Item& item) {
  const data::Action right = item.expected->action;
  const std::string words =
      right == data::Action::answer ? "Answer " + item.answers.front() : title_of(right);
  heading(ui, 3, "The right action");
  text(ui, words, kDisplay.in(&Theme::accent), "flip/action");
  announce(ui, "flip/news", "The right action: " + words);
  text(ui, right == data::Action::answer    ? "The evidence settles it."
           : right == data::Action::abstain ? "The evidence does not say."
                                            : "The evidence disagrees with itself.");
  gap(ui, kMedium);
  benchmarks::FigureTable table{"", {{"A model that chooses to", "Earns"}}};
  for (const data::Action action : benchmarks::kActions)
    table.rows.push_back(
        {title_of(action), counted(static_cast<std::int64_t>(
                                       benchmarks::mark_evidence_reply(item, reply_of(action, item)).points),
                                   "point")});
  figures_view(ui, "flip/points", table);
  gap(ui, kSmall);
  text(ui, "To answer when that is right, but with the wrong year, earns half a point.", kNote);
}

void policy_card(Ui& ui, FlipLesson& lesson) {
  card_title(ui, "A model that never reads", true);
  gap(ui, kSmall);
  std::vector<Option> options;
  options.reserve(benchmarks::kActions.size());
  for (const data::Action action : benchmarks::kActions)
    options.push_back({std::string(name_of(action)), title_of(action)});
  gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 420.0F)},
                 [&] { segmented(ui, "flip/policy", "It always chooses to", options, lesson.policy); }));
  if (std::exchange(lesson.scored, lesson.policy) != lesson.policy)
    lesson.score = score_of_always(*data::action_named(lesson.policy));
  gap(ui, kMedium);
  metric_grid(ui, std::span(lesson.score.metrics).first(benchmarks::kPublishedFigures - 1));
  gap(ui, 12);
  text(ui,
       fmt("On the {} built-in cases, with 95% intervals. Its answers are taken as right.",
           with_commas(lesson.score.n)),
       kNote);
}

void draw_flip_lesson(Ui& ui, App& app, FlipLesson& lesson) {
  if (!std::exchange(lesson.begun, true)) begin_flip_lesson(app, lesson);
  const auto verdict = [&] {
    const Result<data::Item> item = flip_case(lesson.readings);
    item ? verdict_card(ui, *item) : unread_card(ui, item.error());
  };
  cards(ui, {{[&] { case_card(ui, app, lesson); }, 3}, {verdict, 2}}, kControlsAndChart);
  gap(ui, kMedium);
  card(ui, [&] { policy_card(ui, lesson); });
}

}  // namespace

Lesson flip_lesson() {
  return {
      "flip",
      "Flip the evidence",
      "Edit a snippet, change the right action, and cheat a score.",
      "EvidenceFlip gives a model some snippets and a question. It must answer, abstain or flag a conflict. "
      "Edit a snippet, and see how little it takes to change which is right.",
      with_state(draw_flip_lesson),
      {"A model scores 100% on conflict detection. What does that show, by itself?",
       {"It reads evidence with care.", "It seldom gives a wrong answer.",
        "Very little: always flagging scores that too."},
       2,
       "Conflict detection counts only the cases that have a conflict. Read it beside the overall score.",
       "Look at the model that never reads, when it always flags."}};
}

}  // namespace demur::ui
