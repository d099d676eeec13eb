#include "ui/benchmarks/factuality/lesson.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/benchmarks/factuality/lesson_thresholds.hpp"
#include "ui/benchmarks/factuality/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

constexpr Knob kThresholdKnob{"threshold", "Answer at a confidence of", 70, {0, 100, 5}};
constexpr Knob kAimKnob{"aim", "The promise", 50, {20, 60, 5}};
constexpr Knob kSampleKnob{"questions", "Questions in each sample", 500, {50, 2000, 50}};
constexpr Knob kDrawKnob{"seed", "", 1, {1, 1e9, 1}};

struct ThresholdLesson {
  std::array<double, 3> made_from{};
  TeamPicks picks;
};

void trade_cards(Ui& ui, App& app) {
  const double percent = value_of(app, kThresholdKnob);
  const Trade trade = trade_at(percent / 100);
  const auto figure = [&](const char* id, const char* title, const stats::Estimate& share) {
    return Column{[=, &ui] {
      lesson_figure(ui, id, title, benchmarks::format_value(share, true),
                    benchmarks::format_interval(share, true));
    }};
  };
  const auto controls = [&] {
    heading(ui, 3, "First, set a threshold");
    gap(ui, 12);
    knob_slider(ui, app, kThresholdKnob, fmt("{:.0f}%{}", percent, percent < 100 ? " or more" : ""));
    gap(ui, kSmall);
    columns(ui,
            {figure("trade/answered", "Questions answered", trade.answered),
             figure("trade/wrong", "Answers wrong", trade.wrong_share)},
            {.stack_below = 0});
    gap(ui, kMedium);
    shares_bar(ui, "trade/shares", trade.right, trade.wrong, trade.declined);
    gap(ui, 12);
    text(ui, confidences_credit(), kNote, "trade/credit");
  };
  const auto chart = [&] {
    const report::Chart curve = trade_chart(percent / 100);
    heading(ui, 3, curve.title);
    gap(ui, 12);
    chart_view(ui, "trade/chart", curve);
  };
  cards(ui, {{controls, 2}, {chart, 3}}, kControlsAndChart);
}

void method_card(Ui& ui, const std::string& id, const char* name, const char* how,
                 std::span<const TeamPick> picks, double most_wrong) {
  heading(ui, 3, name);
  text(ui, how, kNote);
  gap(ui, kSmall);
  text(ui, read_picks(picks, most_wrong), kBody, id);
}

void team_cards(Ui& ui, App& app, ThresholdLesson& lesson) {
  const std::array source = {value_of(app, kAimKnob), value_of(app, kSampleKnob), value_of(app, kDrawKnob)};
  const auto [aim, questions, seed] = source;
  if (source != lesson.made_from)
    lesson = {source,
              picks_of_teams(aim / 100, static_cast<int>(questions), static_cast<std::uint64_t>(seed))};
  const TeamPicks& picks = lesson.picks;
  const auto controls = [&] {
    heading(ui, 3, "Then, choose it from a sample");
    gap(ui, kTight);
    text(ui, fmt("Nobody can test every question. Here {} imagined teams each draw a random sample of those "
                 "replies. Each picks a threshold that keeps a promise on its sample: once by eye, and once "
                 "with Demur’s guarantee.",
                 kTeams));
    gap(ui, 12);
    knob_slider(ui, app, kAimKnob, fmt("at most {:.0f}% wrong", aim));
    knob_slider(ui, app, kSampleKnob, with_commas(static_cast<std::int64_t>(questions)));
    const auto broken = [&](const char* id, const char* name, std::span<const TeamPick> made) {
      return Column{[=, &ui, &picks] {
        lesson_figure(ui, id, name, fmt("{} of {}", broken_among(made, picks.most_wrong), kTeams),
                      "broke the promise");
        text(ui, fmt("{} found no threshold", kTeams - std::ssize(made)), kNote);
      }};
    };
    columns(ui,
            {broken("teams/by-eye", "By eye", picks.by_eye),
             broken("teams/guaranteed", "Guaranteed", picks.guaranteed)},
            {.stack_below = 0});
    gap(ui, kMedium);
    if (button(ui, "lesson/again", "Draw new samples", {.primary = true}))
      set_value(app, kDrawKnob, seed + 1);
  };
  const auto chart = [&] {
    const report::Chart dots = picks_chart(picks);
    heading(ui, 3, dots.title);
    text(ui, "Each dot is a team. Those above the dashed line broke the promise.", kNote);
    gap(ui, 12);
    chart_view(ui, "teams/chart", dots);
  };
  cards(ui, {{controls, 2}, {chart, 3}}, kControlsAndChart);
  gap(ui, kMedium);
  const auto by_eye = [&] {
    method_card(ui, "teams/by-eye/reading", "By eye",
                "Take the lowest threshold that keeps the promise on the sample.", picks.by_eye,
                picks.most_wrong);
  };
  const auto guaranteed = [&] {
    method_card(ui, "teams/guaranteed/reading", "Guaranteed",
                "Leave room for luck, so that in the long run at most 5 teams in 100 are fooled.",
                picks.guaranteed, picks.most_wrong);
  };
  cards(ui, {{by_eye}, {guaranteed}}, kControlsAndChart);
}

void draw_threshold_lesson(Ui& ui, App& app, ThresholdLesson& lesson) {
  trade_cards(ui, app);
  gap(ui, kMedium);
  team_cards(ui, app, lesson);
}

}  // namespace

Lesson threshold_lesson() {
  return {"threshold",
          "Choose a threshold",
          "Trade answers for fewer errors on a real model, and make a promise that holds.",
          "GPT-5-mini answered hard questions of fact, and said how sure it was of each. Withhold the "
          "answers under a threshold, and fewer are wrong, but fewer are given. Where would you set it?",
          with_state(draw_threshold_lesson),
          {"You try every threshold on 200 questions, and keep the lowest at which no more than half of the "
           "answers are wrong. What should you expect on new questions?",
           {"At most half wrong: you have measured it.",
            "Quite possibly more than half: you kept the threshold that was lucky.",
            "Well under half: a small sample is harder than the whole."},
           1,
           "Wherever luck flatters a lower threshold, you take it. A guarantee leaves room for that luck, "
           "and pays with fewer answers, or with no threshold until you have more questions.",
           "Set 200 questions, and see how many teams that chose by eye broke the promise."}};
}

}  // namespace demur::ui
