#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/benchmarks/refusal_index/lessons/simulations.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

constexpr Knob kCaution{"caution", "Caution: the share that it refuses", 0.3, {0.1, 0.9, 0.05}};
constexpr Knob kIndex{"index", "How well it knows its limits", 0.5, {0, 0.7, 0.1}};

struct CautionLesson {
  double caution = -1, index = -1;  // behind what follows
  LongRun long_run;
  report::Chart chart;
};

void draw_caution_lesson(Ui& ui, App& app, CautionLesson& lesson) {
  const double caution = value_of(app, kCaution), index = value_of(app, kIndex);
  if (index != lesson.index) lesson.chart = caution_chart(index);
  if (index != lesson.index || caution != lesson.caution)
    lesson.long_run = long_run_of({.index = index, .caution = caution});
  lesson.caution = caution;
  lesson.index = index;

  const auto controls = [&] {
    card_title(ui, "One model, more or less cautious", true);
    gap(ui, 12);
    knob_slider(ui, app, kCaution, fmt("{:.0f}%", 100 * caution));
    knob_slider(ui, app, kIndex, fmt("true index {:.1f}", index));
    gap(ui, kSmall);
    const benchmarks::RefusalMetrics& metrics = lesson.long_run.metrics;
    const auto index_figure = [&] {
      lesson_figure(ui, "metric/refusal_index", "Refusal Index",
                    benchmarks::format_value(metrics.refusal_index, false),
                    "Does it refuse the right questions?");
    };
    const auto f_score = [&] {
      lesson_figure(ui, "metric/f_score", "F-score", benchmarks::format_value(metrics.f_score, true),
                    "Is it often right, and seldom wrong?");
    };
    columns(ui, {{index_figure}, {f_score}}, {.stack_below = 0});
    gap(ui, kMedium);
    text(ui, lesson.long_run.reading, kBody, "lesson/reading");
    gap(ui, kSmall);
    text(ui, lesson.long_run.luck, kNote, "lesson/luck");
    lesson_link(ui, app, "how-many", "See single runs scatter →");
  };
  const auto chart = [&] {
    report::Chart marked = lesson.chart;
    marked.series.push_back({"now", report::Mark::guide, {{caution, marked.y.low}, {caution, 0.95}}});
    card_title(ui, marked.title, true);
    gap(ui, 12);
    chart_view(ui, "lesson/chart", marked);
    gap(ui, kSmall);
    text(ui,
         "Made to guess, this model always gets half of the questions right. It is built as the index "
         "assumes, so its index is perfectly level. A real model’s can drift.",
         kNote);
  };
  cards(ui, {{controls, 2}, {chart, 3}}, kControlsAndChart);
}

}  // namespace

Lesson caution_lesson() {
  return {"caution",
          "Why counting refusals misleads",
          "Make a model more cautious, and see which scores it fools.",
          "A sentence in a prompt can make a model refuse far more, though it knows no more than before. "
          "Drag its caution, and watch the F-score swing while the index holds.",
          with_state(draw_caution_lesson),
          {"A new prompt halves a model’s F-score, and its Refusal Index stays the same. What most likely "
           "changed?",
           {"It knows fewer facts.", "It judges its own knowledge worse.", "It refuses more often."},
           2,
           "The F-score moves with how often a model refuses. The index measures which questions it picks to "
           "refuse.",
           "Which slider moves the F-score a long way, and leaves the index alone?"}};
}

}  // namespace demur::ui
