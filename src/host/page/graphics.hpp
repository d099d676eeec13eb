// WebGL2, through Dear ImGui's own back end. A native build has none.
#pragma once

#include "ui/kit/theme.hpp"

struct ImDrawData;

namespace demur::host {

// At the start, and when a lost context comes back. Without WebGL2 nothing is drawn.
void start_graphics();

// When the context is lost.
void stop_graphics();

// False where there is no context.
bool render_graphics(ImDrawData& drawing, ui::Colour background);

}  // namespace demur::host
