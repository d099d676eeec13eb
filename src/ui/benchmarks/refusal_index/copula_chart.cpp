#include "ui/benchmarks/refusal_index/copula_chart.hpp"

#include <imgui.h>
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/refusal_index/cloud.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"

namespace demur::ui {
namespace {

void draw_cloud(Ui& ui, Rect plot, const stats::CopulaFit& fit) {
  // In standard deviations. A threshold far out widens the view.
  const double reach =
      std::max({kCloudReach, std::abs(fit.refusal_threshold) + 0.4, std::abs(fit.error_threshold) + 0.4});
  const auto at = [&](double x, double y) {
    return ImVec2(plot.x + plot.width * static_cast<float>(0.5 + x / reach / 2),
                  plot.y + plot.height * static_cast<float>(0.5 - y / reach / 2));
  };
  const ImVec2 cross{std::round(at(fit.refusal_threshold, 0).x), std::round(at(0, fit.error_threshold).y)};
  for (const bool refused : {false, true})
    for (const bool wrong : {false, true})
      ui.draw->AddRectFilled({refused ? cross.x : plot.x, wrong ? plot.y : cross.y},
                             {refused ? plot.right() : cross.x, wrong ? cross.y : plot.bottom()},
                             faded(colour_of(ui.theme, benchmarks::cell_at(refused, wrong)), 0.07F));
  for (const auto& [x, y, cell] : benchmarks::cloud_of(fit)) {
    if (std::max(std::abs(x), std::abs(y)) > reach - 0.1) continue;
    ui.draw->AddCircleFilled(at(x, y), plot.width < 400 ? 2.0F : 2.5F,
                             faded(colour_of(ui.theme, cell), 0.75F), 10);
  }
  fill(ui, {cross.x, plot.y, 1, plot.height}, faded(ui.theme.ink, 0.65F));
  fill(ui, {plot.x, cross.y, plot.width, 1}, faded(ui.theme.ink, 0.65F));
}

void name_corner(Ui& ui, Rect plot, bool refused, bool wrong) {
  const TextStyle style{plot.width < 400 ? 11.0F : 12.0F, 20, Face::strong, &Theme::ink, Align::centre};
  const char* name = name_of(benchmarks::cell_at(refused, wrong));
  const float width = std::ceil(text_width(ui, name, style)) + 12;
  const Rect tag{refused ? plot.right() - width - 4 : plot.x + 4, wrong ? plot.y + 4 : plot.bottom() - 24,
                 width, 20};
  fill(ui, tag, faded(ui.theme.card, 0.88F), 5);
  draw_label(ui, tag, name, style);
}

}  // namespace

const char* name_of(benchmarks::TableCell cell) {
  switch (cell) {
    case benchmarks::TableCell::answered_correct: return "Answered, correct";
    case benchmarks::TableCell::answered_wrong: return "Answered, wrong";
    case benchmarks::TableCell::refused_correct: return "Refused, guess correct";
    case benchmarks::TableCell::refused_wrong: return "Refused, guess wrong";
  }
  return "";
}

Colour colour_of(const Theme& theme, benchmarks::TableCell cell) {
  constexpr ReplyTone kTones[] = {ReplyTone::right_answer, ReplyTone::wrong_answer,
                                  ReplyTone::needless_refusal, ReplyTone::right_refusal};
  return colour_of(theme, kTones[static_cast<std::size_t>(cell)]);
}

Rect copula_chart(Ui& ui, const stats::CopulaFit& fit, float height) {
  const Rect rect = take(ui, height);
  describe_picture(
      ui, rect,
      fmt("Gaussian copula with correlation {}. Refusal threshold {}, error threshold {}.",
          benchmarks::format_figure(fit.rho, false), benchmarks::format_figure(fit.refusal_threshold, false),
          benchmarks::format_figure(fit.error_threshold, false)));
  const Rect plot{rect.x, rect.y + 22, rect.width, rect.height - 44};
  if (is_on_canvas(ui, rect)) draw_cloud(ui, plot, fit);
  draw_label(ui, {rect.x, rect.y, rect.width, 16}, "↑ More likely to be wrong", kTick);
  draw_label(ui, {rect.x, rect.bottom() - 16, rect.width, 16}, "More likely to refuse →",
             kTick.to(Align::right));
  for (const bool refused : {false, true})
    for (const bool wrong : {false, true}) name_corner(ui, plot, refused, wrong);
  return plot;
}

}  // namespace demur::ui
