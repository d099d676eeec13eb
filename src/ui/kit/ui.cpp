#include "ui/kit/ui.hpp"

#include <imgui.h>

#include "base/text.hpp"

namespace demur::ui {
namespace {

// ImGui sizes a font by its ascent plus descent, and CSS by its em. This is Inter's ratio of the two.
constexpr float kHeightPerEm = 1.21F;

ImFont* add_font(std::string& bytes, float tracking) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.ExtraSizeScale = kHeightPerEm;
  config.GlyphExtraAdvanceX = tracking;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), 0, &config);
}

}  // namespace

Node& add_node(Ui& ui, Node node) {
  // Counting from the last named node keeps controls in order as text comes and goes, so they keep focus.
  if (node.id.empty()) {
    node.id = fmt("{}+{}", ui.last_id, ++ui.unnamed);
  } else {
    ui.last_id = node.id;
    ui.unnamed = 0;
  }
  node.group = ui.group;
  return ui.frame.nodes.emplace_back(std::move(node));
}

const std::string* input_for(const Ui& ui, std::string_view id) {
  return ui.input && ui.input->id == id ? &ui.input->value : nullptr;
}

float measured_height(const Ui& ui, const Node& node, float guess) {
  const auto found = ui.view.heights.find(node.id);
  return found == ui.view.heights.end() ? guess : found->second;
}

void group(Ui& ui, const std::string& id, const std::string& label, const Content& content) {
  add_node(ui, {.kind = "group", .id = id, .label = label});
  const std::string outer = std::exchange(ui.group, id);
  content();
  ui.group = outer;
}

Screen::Screen(std::string regular_font, std::string strong_font)
    : regular_font_(std::move(regular_font)), strong_font_(std::move(strong_font)) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  // Glyphs are then rasterised on demand, with or without a renderer.
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  ImGui::GetStyle().CircleTessellationMaxError = 0.1F;
  fonts_ = {add_font(regular_font_, 0), add_font(strong_font_, 0), add_font(strong_font_, -1.2F)};
}

Screen::~Screen() { ImGui::DestroyContext(); }

// The kit uses Dear ImGui's draw lists, fonts and renderer. Input comes from the document's own
// elements, so it needs none of the windows or widgets.
Frame Screen::pass(const Viewport& view, const Input* input, const std::function<void(Ui&)>& page) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {view.width, view.height};
  io.DisplayFramebufferScale = {view.scale, view.scale};
  ImGui::NewFrame();
  // A font takes the display's pixel density when it becomes the current one.
  for (ImFont* font : fonts_) {
    ImGui::PushFont(font, 0);
    ImGui::PopFont();
  }

  Ui ui{.view = view,
        .theme = theme_for(view.dark),
        .input = input,
        .fonts = fonts_,
        .draw = ImGui::GetForegroundDrawList(),
        .behind = ImGui::GetBackgroundDrawList(),
        .y = -view.top,
        .width = view.width};
  page(ui);
  ImGui::Render();

  for (Node& node : ui.frame.nodes) node.rect.y += view.top;
  ui.frame.height = ui.y + view.top;
  return std::move(ui.frame);
}

ImDrawData& Screen::drawing() { return *ImGui::GetDrawData(); }

}  // namespace demur::ui
