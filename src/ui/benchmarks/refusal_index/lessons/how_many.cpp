#include "base/text.hpp"
#include "ui/benchmarks/refusal_index/lessons/simulations.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

constexpr Knob kRunSize{"questions", "Questions in each run", 50, {20, 1000, 10}};
constexpr Knob kTrueIndex{"index", "True Refusal Index", 0.4, {0, 0.9, 0.1}};
constexpr Knob kSeed{"seed", "", 1, {1, 1e9, 1}};

struct HowManyLesson {
  std::array<double, 3> made_from{};
  Scatter scatter;
};

void draw_how_many_lesson(Ui& ui, App& app, HowManyLesson& lesson) {
  const std::array source = {value_of(app, kRunSize), value_of(app, kTrueIndex), value_of(app, kSeed)};
  const auto [questions, index, seed] = source;
  if (source != lesson.made_from)
    lesson = {source, scatter_of_runs(index, static_cast<int>(questions), static_cast<std::uint64_t>(seed))};
  const auto controls = [&] {
    card_title(ui, "The same model, again and again", true);
    gap(ui, 12);
    knob_slider(ui, app, kRunSize, with_commas(static_cast<std::int64_t>(questions)));
    knob_slider(ui, app, kTrueIndex, fmt("{:.1f}", index));
    gap(ui, kTight);
    if (button(ui, "lesson/again", "Run them again", {.primary = true})) set_value(app, kSeed, seed + 1);
    gap(ui, kMedium);
    text(ui, lesson.scatter.reading, kBody, "lesson/reading");
  };
  const auto chart = [&] {
    card_title(ui, lesson.scatter.chart.title, true);
    text(ui, "Each dot is one run, with its 95% interval. The dashed line is the truth.", kNote);
    gap(ui, 12);
    chart_view(ui, "lesson/chart", lesson.scatter.chart);
  };
  cards(ui, {{controls, 2}, {chart, 3}}, kControlsAndChart);
}

}  // namespace

Lesson how_many_lesson() {
  return {"how-many",
          "How many questions are enough",
          "Watch small runs of one model disagree.",
          "Here one model, whose true index we know, is tested 30 times on fresh questions. You would see "
          "just one of these runs. Add questions until any one of them would do.",
          with_state(draw_how_many_lesson),
          {"On 50 questions, one model scores 0.55 and another 0.35. What can you say?",
           {"The first knows its limits better.", "Very little: two runs of one model often differ by more.",
            "The two are equally good."},
           1,
           "It takes four times the questions to halve an interval, so a gap of 0.2 needs many hundreds.",
           "Set 50 questions, and see how far apart two dots can be. Does that show the two to be equal, "
           "either?"}};
}

}  // namespace demur::ui
