#include "ui/kit/layout.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace demur::ui {
namespace {

std::vector<Rect> divide(const Ui& ui, const std::vector<Column>& parts, float gutter) {
  float free = ui.width + gutter, weights = 0;
  for (const Column& part : parts) {
    free -= part.fixed + gutter;
    if (part.fixed == 0) weights += part.weight;
  }
  std::vector<Rect> areas;
  float x = ui.x;
  for (const Column& part : parts) {
    const float width = part.fixed > 0 ? part.fixed : free * part.weight / weights;
    areas.push_back({std::round(x), ui.y, std::round(x + width) - std::round(x), 0});
    x += width + gutter;
  }
  return areas;
}

// A card's height is known only after its content, so cards go on the list that ImGui draws first.
void draw_card(Ui& ui, Rect rect) {
  ImDrawList* const front = std::exchange(ui.draw, ui.behind);
  fill(ui, rect, ui.theme.line, kCardRadius);
  fill(ui, rect.inset(1, 1), ui.theme.card, kCardRadius - 1);
  ui.draw = front;
}

void side_by_side(Ui& ui, const std::vector<Column>& parts, float gutter, bool on_cards) {
  const float padding = !on_cards ? 0 : is_narrow(ui) ? kMedium : kLarge;
  const std::vector<Rect> areas = divide(ui, parts, gutter);
  float height = 0;
  for (std::size_t i = 0; i < parts.size(); ++i)
    height = std::max(height, within(ui, areas[i].inset(padding, padding), parts[i].content) + 2 * padding);
  if (on_cards)
    for (const Rect& area : areas) draw_card(ui, {area.x, area.y, area.width, height});
  ui.y += height;
}

void arrange(Ui& ui, const std::vector<Column>& parts, ColumnOptions options, bool on_cards) {
  if (ui.width >= options.stack_below) return side_by_side(ui, parts, options.gutter, on_cards);
  for (const Column& part : parts) {
    if (&part != &parts.front()) gap(ui, std::min(options.gutter, kLarge));
    side_by_side(ui, {{part.content}}, 0, on_cards);
  }
}

}  // namespace

Rect take(Ui& ui, float height) {
  height = std::round(height);
  ui.y += height;
  return {ui.x, ui.y - height, ui.width, height};
}

Rect place(Ui& ui, float width, float height) {
  width = std::min(std::ceil(width), ui.width);
  if (!ui.row) return {ui.x, take(ui, height).y, width, height};
  Rect& line = *ui.row;
  if (line.width > 0 && line.width + width > ui.width) line = {ui.x, line.bottom() + kSmall, 0, 0};
  const Rect rect{line.right(), line.y, width, height};
  line.width += width + kSmall;
  line.height = std::max(line.height, height);
  return rect;
}

void row(Ui& ui, const Content& content) {
  ui.row = Rect{ui.x, ui.y, 0, 0};
  content();
  ui.y = ui.row->bottom();
  ui.row.reset();
}

float within(Ui& ui, Rect area, const Content& content) {
  const Rect outer{std::exchange(ui.x, area.x), std::exchange(ui.y, area.y),
                   std::exchange(ui.width, area.width)};
  content();
  ui.x = outer.x;
  ui.width = outer.width;
  return std::exchange(ui.y, outer.y) - area.y;
}

void columns(Ui& ui, const std::vector<Column>& parts, ColumnOptions options) {
  arrange(ui, parts, options, false);
}

void cards(Ui& ui, const std::vector<Column>& parts, ColumnOptions options) {
  arrange(ui, parts, options, true);
}

void grid(Ui& ui, std::size_t count, float least_width, const std::function<void(std::size_t)>& cell) {
  if (count == 0) return;
  const auto fit = static_cast<std::size_t>(std::max(1.0F, (ui.width + kMedium) / (least_width + kMedium)));
  const std::size_t lines = (count + fit - 1) / fit, across = (count + lines - 1) / lines;
  for (std::size_t first = 0; first < count; first += across) {
    std::vector<Column> parts;
    for (std::size_t i = first; i < first + across; ++i)
      parts.push_back({[&, i] {
        if (i < count) cell(i);
      }});
    if (first > 0) gap(ui, kMedium);
    side_by_side(ui, parts, kMedium, false);
  }
}

void panel(Ui& ui, Colour tint, const Content& content) {
  constexpr float kAcross = 14, kDown = 10;
  ImDrawListSplitter layers;
  layers.Split(ui.draw, 2);
  layers.SetCurrentChannel(ui.draw, 1);
  const float height = within(ui, Rect{ui.x, ui.y, ui.width, 0}.inset(kAcross, kDown), content);
  layers.SetCurrentChannel(ui.draw, 0);
  fill(ui, take(ui, height + 2 * kDown), tint, kControlRadius);
  layers.Merge(ui.draw);
}

void rule(Ui& ui) { fill(ui, take(ui, 1), ui.theme.line); }

void fill(Ui& ui, Rect rect, Colour colour, float radius) {
  ui.draw->AddRectFilled({rect.x, rect.y}, {rect.right(), rect.bottom()}, colour, radius);
}

void outline(Ui& ui, Rect rect, Colour colour, float radius, float thickness) {
  ui.draw->AddRect({rect.x, rect.y}, {rect.right(), rect.bottom()}, colour, radius, thickness);
}

void dot(Ui& ui, float x, float y, float radius, Colour colour) {
  ui.draw->AddCircleFilled({x, y}, radius, colour);
}

}  // namespace demur::ui
