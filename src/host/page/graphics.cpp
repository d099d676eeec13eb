#include "host/page/graphics.hpp"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

namespace demur::host {
namespace {

EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = 0;
bool usable = false;

}  // namespace

void start_graphics() {
  if (context == 0) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.depth = attributes.antialias = false;
    context = emscripten_webgl_create_context("#canvas", &attributes);
    if (context == 0) return;
    emscripten_webgl_make_context_current(context);
    ImGui_ImplOpenGL3_Init("#version 300 es");
  }
  usable = true;
}

void stop_graphics() {
  // ImGui keeps the glyphs' pixels, and makes its texture again with the next frame.
  if (usable) ImGui_ImplOpenGL3_DestroyDeviceObjects();
  usable = false;
}

bool render_graphics(ImDrawData& drawing, ui::Colour background) {
  // The context is lost a moment before the event that says so.
  if (!usable || emscripten_is_webgl_context_lost(context)) return false;
  ImGui_ImplOpenGL3_NewFrame();
  const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(background);
  glClearColor(clear.x, clear.y, clear.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(&drawing);
  return true;
}

}  // namespace demur::host
#else
namespace demur::host {

void start_graphics() {}
void stop_graphics() {}
bool render_graphics(ImDrawData&, ui::Colour) { return false; }

}  // namespace demur::host
#endif
