#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/cloud.hpp"
#include "ui/benchmarks/refusal_index/lessons/simulations.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

constexpr Knob kRho{"rho", "ρ: how closely doubt follows difficulty", 0.6, {-0.95, 0.95, 0.05}};
constexpr Knob kRefusal{"refuse", "Refuses beyond", 0.3, {-2, 2, 0.05}};
constexpr Knob kError{"wrong", "Is wrong beyond", 0, {-2, 2, 0.05}};

struct CopulaLesson {
  std::array<double, 3> made_from{2};
  stats::Counts counts;
  std::optional<report::Chart> likelihood;
  std::string reading;
};

void refresh(CopulaLesson& lesson, const stats::CopulaFit& truth) {
  const std::array source = {truth.rho, truth.refusal_threshold, truth.error_threshold};
  if (source == lesson.made_from) return;
  lesson = {source};
  for (const benchmarks::CloudDot& dot : benchmarks::cloud_of(truth))
    benchmarks::count_in(lesson.counts, dot.cell);
  if (const auto fit = stats::fit_copula(lesson.counts))
    lesson.likelihood = likelihood_chart(lesson.counts, *fit, truth.rho);
  lesson.reading = read_cloud(lesson.counts, truth.rho);
}

// Only the handle takes touches, so that a finger elsewhere on the cloud still scrolls. It reports a place in
// the document.
void handle(Ui& ui, App& app, Rect plot, const stats::CopulaFit& truth) {
  constexpr const char* kId = "copula/handle";
  if (const std::string* place = input_for(ui, kId)) {
    const std::size_t comma = place->find(',');
    const double x = parse_number(place->substr(0, comma)).value_or(0),
                 y = parse_number(place->substr(comma + 1)).value_or(0) - ui.view.top;
    set_value(app, kRefusal, kCloudReach * (2 * (x - plot.x) / plot.width - 1));
    set_value(app, kError, kCloudReach * (1 - 2 * (y - plot.y) / plot.height));
  }
  const auto x = static_cast<float>(plot.x + plot.width * (1 + truth.refusal_threshold / kCloudReach) / 2);
  const auto y = static_cast<float>(plot.y + plot.height * (1 - truth.error_threshold / kCloudReach) / 2);
  dot(ui, x, y, 11, ui.theme.ink);
  dot(ui, x, y, 8, ui.theme.card);
  add_node(ui, {.kind = "handle", .id = kId, .rect = {x - 24, y - 24, 48, 48}, .radius = 24});
}

void draw_copula_lesson(Ui& ui, App& app, CopulaLesson& lesson) {
  const stats::CopulaFit truth{value_of(app, kRho), value_of(app, kRefusal), value_of(app, kError)};
  refresh(lesson, truth);
  const auto cloud = [&] {
    card_title(ui, "What we cannot see", true);
    text(ui, "Each dot is a question. Drag the ring to move both thresholds.", kNote);
    gap(ui, kSmall);
    handle(ui, app, copula_chart(ui, truth, std::clamp(ui.width * 0.7F, 260.0F, 360.0F)), truth);
    gap(ui, kSmall);
    knob_slider(ui, app, kRho, benchmarks::format_figure(truth.rho, false));
    columns(
        ui,
        {{[&] { knob_slider(ui, app, kRefusal, benchmarks::format_figure(truth.refusal_threshold, false)); }},
         {[&] { knob_slider(ui, app, kError, benchmarks::format_figure(truth.error_threshold, false)); }}},
        {.stack_below = 340});
  };
  const auto seen = [&] {
    card_title(ui, "What a run shows", true);
    gap(ui, kSmall);
    counts_view(ui, lesson.counts);
    gap(ui, kMedium);
    if (lesson.likelihood) chart_view(ui, "lesson/chart", *lesson.likelihood);
    gap(ui, kSmall);
    text(ui, lesson.reading, kBody, "lesson/reading");
  };
  cards(ui, {{cloud}, {seen}}, kControlsAndChart);
}

}  // namespace

Lesson copula_lesson() {
  return {
      "copula",
      "The copula",
      "See the hidden cloud behind the 2×2 table, and how ρ is read back from it.",
      "Suppose that each question has a hidden difficulty, and stirs a hidden doubt. A run sees only which "
      "side of two thresholds it falls on. The estimator asks which ρ makes those four counts likeliest.",
      with_state(draw_copula_lesson),
      {"You move only the refusal threshold. What happens?",
       {"The counts change, and the estimate of ρ stays close to the truth.",
        "The counts stay, and the estimate of ρ changes.",
        "The estimate of ρ rises with the number of refusals."},
       0,
       "The thresholds cut the cloud, but do not tilt it. Far out, a cell has few dots, so the likelihood "
       "widens.",
       "Drag “Refuses beyond”, and watch the table and the peak of the curve."}};
}

}  // namespace demur::ui
