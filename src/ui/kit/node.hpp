// What a frame tells the document. web/page/mirror.js makes one real element for each node and lays it
// over the drawing, so pointers, keyboards and screen readers all work as on any other page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/kit/theme.hpp"

namespace demur::ui {

struct Rect {
  float x = 0, y = 0, width = 0, height = 0;

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  float middle() const { return y + height / 2; }
  Rect inset(float across, float down) const {
    return {x + across, y + down, width - 2 * across, height - 2 * down};
  }
};

// Content that the browser lays out and draws. `text` is only ever text.
struct Markup {
  const char* tag = "div";  // empty for bare text among other children
  std::string style;        // a class in web/page/page.css
  std::string text;
  std::vector<Markup> children;
};

struct Option {
  std::string value;
  std::string label;
  std::string note;  // a second line, in lists
};

struct SliderRange {
  double low = 0, high = 1, step = 0.01;
};

struct Node {
  std::string kind;  // a key of `kinds` in web/page/elements.js
  std::string id;    // stable from frame to frame; the kit makes one up where it is empty
  std::string label;
  std::string value;
  Rect rect;
  std::string hint;   // a placeholder, a slider's spoken value, or the file types to accept
  std::string group;  // the id of the group node that holds it
  bool on = false;
  bool disabled = false;
  bool visible = false;   // the browser draws its text, as the canvas cannot
  bool measured = false;  // the browser decides its height, and reports it in Viewport::heights
  float radius = kControlRadius;
  std::optional<TextStyle> style;
  std::optional<SliderRange> range;
  std::vector<Option> options;
  std::optional<Markup> markup;
  std::string shortcut;  // a button's key, as KeyboardEvent.key names it
};

struct Frame {
  std::vector<Node> nodes;
  float height = 0;        // of the whole document
  bool animating = false;  // draw again soon
};

// As JSON Lines: the frame, then each node, so that the page need not parse a line that it saw in the last
// frame. It is written directly, since building a Json first would take a third of a frame's time.
std::string frame_to_text(const Frame& frame, const Theme& theme);

}  // namespace demur::ui
