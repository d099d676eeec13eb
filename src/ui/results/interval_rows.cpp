// Named intervals, one under another on a shared scale.
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"

namespace demur::ui {
namespace {

constexpr float kPadding = 12, kNameWidth = 270, kFigureWidth = 190;

bool is_stacked(const Ui& ui) { return ui.width < 760; }

// Between the name and the figure, or under them where there is no room.
Rect bar_area(const Ui& ui, Rect line) {
  const Rect inner = line.inset(kPadding, 0);
  if (is_stacked(ui)) return {inner.x, line.bottom() - 26, inner.width, 20};
  return {inner.x + kNameWidth, line.y + 2, inner.width - kNameWidth - kFigureWidth, line.height};
}

}  // namespace

Rect interval_row(Ui& ui, Scale scale, const IntervalRow& row) {
  const bool stacked = is_stacked(ui);
  const Rect line = take(ui, stacked ? 76 : 44);
  if (row.on) fill(ui, line, faded(ui.theme.accent, 0.1F), kControlRadius);
  const Rect inner = line.inset(kPadding, 0);
  const Rect name{inner.x, line.y + 4, stacked ? inner.width : kNameWidth - kMedium, 19};
  const TextStyle figure_style = kNote.in(row.estimate.value ? &Theme::ink : &Theme::muted).to(Align::right);
  Rect detail{name.x, name.bottom(), name.width, 17};
  const float figure = text_width(ui, row.figure, figure_style) + kTight;
  const bool under_name = stacked && text_width(ui, row.name, kLabel) + figure > name.width;
  draw_label(ui, name, row.name, kLabel.in(row.on ? &Theme::accent : &Theme::ink));
  draw_label(ui, under_name ? detail : stacked ? name : inner, row.figure, figure_style);
  if (under_name) detail.width -= figure;
  draw_label(ui, detail, row.detail, {12, 17, Face::regular, &Theme::muted});
  draw_interval(ui, bar_area(ui, line), scale, row.estimate, row.mark);
  return line;
}

void interval_rows_scale(Ui& ui, Scale scale) { draw_scale(ui, bar_area(ui, take(ui, 26)), scale); }

}  // namespace demur::ui
