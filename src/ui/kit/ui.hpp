// One pass over the page. Views call the kit top to bottom; each call draws with Dear ImGui, moves the
// cursor down, and adds a node for the document. Positions are the canvas's until the pass ends.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ui/kit/node.hpp"

struct ImFont;
struct ImDrawList;
struct ImDrawData;

namespace demur::ui {

// Something to draw.
using Content = std::function<void()>;

// The strip of the document that the canvas covers, and the reader's settings.
struct Viewport {
  float width = 1440;
  float top = 0;
  float height = 900;
  float scale = 1;  // device pixels to a CSS pixel
  bool dark = false;
  bool reduced_motion = false;
  bool plain = false;                    // nothing is drawn, so the nodes are all that the user sees
  double seconds = 0;                    // since the first frame
  std::map<std::string, float> heights;  // of measured nodes, by id
};

// The user pressed or changed the control with this id.
struct Input {
  std::string id;
  std::string value;
};

struct Ui {
  const Viewport& view;
  const Theme& theme;
  const Input* input = nullptr;    // at most one a pass
  std::array<ImFont*, 3> fonts{};  // by Face
  ImDrawList* draw = nullptr;
  ImDrawList* behind = nullptr;  // drawn before `draw`

  float x = 0, y = 0, width = 0;  // the cursor, and the column that it is in
  std::optional<Rect> row;        // inside `row()`: what its current line has used
  std::string group;
  std::string last_id;
  int unnamed = 0;  // nodes since `last_id`
  Frame frame;
};

inline bool is_narrow(const Ui& ui) { return ui.view.width < 720; }
inline bool is_on_canvas(const Ui& ui, Rect rect) { return rect.bottom() > 0 && rect.y < ui.view.height; }

// The node stays valid until the next one is added.
Node& add_node(Ui& ui, Node node);

// The new value, if this pass's input is for that control.
const std::string* input_for(const Ui& ui, std::string_view id);

// The height that the browser gave a measured node, or a guess until it has.
float measured_height(const Ui& ui, const Node& node, float guess);

// Names a set of controls for screen readers. Radio buttons in one group exclude each other.
void group(Ui& ui, const std::string& id, const std::string& label, const Content& content);

// Owns Dear ImGui's context and the fonts. There is one at a time.
class Screen {
 public:
  Screen(std::string regular_font, std::string strong_font);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  // One frame of Dear ImGui. It leaves `drawing()` ready to render.
  Frame pass(const Viewport& view, const Input* input, const std::function<void(Ui&)>& page);

  static ImDrawData& drawing();

 private:
  std::string regular_font_, strong_font_;
  std::array<ImFont*, 3> fonts_{};
};

}  // namespace demur::ui
