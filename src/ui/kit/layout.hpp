// Where things go: a cursor that moves down a column, rows that wrap, and columns that stack when narrow.
#pragma once

#include <vector>

#include "ui/kit/ui.hpp"

namespace demur::ui {

inline void gap(Ui& ui, float height) { ui.y += height; }

// The column's whole width.
Rect take(Ui& ui, float height);

// Inside `row()`, beside what came before; otherwise on a line of its own.
Rect place(Ui& ui, float width, float height);

void row(Ui& ui, const Content& content);

// Lays `content` out from the top of `area`, and returns the height it took. The cursor does not move.
float within(Ui& ui, Rect area, const Content& content);

struct Column {
  Content content;
  float weight = 1;  // its share of the width
  float fixed = 0;   // a width, in place of a share
};

struct ColumnOptions {
  float stack_below = 680;  // in less width than this, the columns go one under another
  float gutter = kMedium;
};

void columns(Ui& ui, const std::vector<Column>& parts, ColumnOptions options = {});

// The same, each on a card. Cards side by side are equally tall. They do not nest.
void cards(Ui& ui, const std::vector<Column>& parts, ColumnOptions options = {});
inline void card(Ui& ui, const Content& content) { cards(ui, {{content}}); }

// `count` cells, as many to a line as fit, with the lines evenly filled.
void grid(Ui& ui, std::size_t count, float least_width, const std::function<void(std::size_t)>& cell);

// `content` on a tinted panel.
void panel(Ui& ui, Colour tint, const Content& content);

void rule(Ui& ui);

void fill(Ui& ui, Rect rect, Colour colour, float radius = 0);
void outline(Ui& ui, Rect rect, Colour colour, float radius, float thickness = 1);
void dot(Ui& ui, float x, float y, float radius, Colour colour);

}  // namespace demur::ui
