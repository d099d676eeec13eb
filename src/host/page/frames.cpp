// From the browser's state and the user's input to a drawn frame and its nodes.
#include "host/page/graphics.hpp"
#include "host/page/page.hpp"
#include "host/page/setup_store.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"
#include "ui/shell/browser.hpp"
#include "ui/shell/route.hpp"

namespace demur::host {
namespace {

ui::Viewport viewport_of(const Json& json) {
  const auto length = [&](std::string_view name) {
    return static_cast<float>(number_of(member(json, name)));
  };
  ui::Viewport view{.width = length("width"),
                    .top = length("top"),
                    .height = length("height"),
                    .scale = length("scale"),
                    .dark = is_true(member(json, "dark")),
                    .reduced_motion = is_true(member(json, "reduced_motion")),
                    .seconds = number_of(member(json, "seconds"))};
  for (const Json& pair : member(json, "heights"))
    view.heights[text_of(element(pair, 0))] = static_cast<float>(number_of(element(pair, 1)));
  return view;
}

// Each input gets a pass of its own, and the pass that is shown has none, so it never shows half a change.
void draw_frame(const Json& request) {
  Page& page = the_page();
  page.frame_requested = false;
  ui::Viewport view = viewport_of(request);
  view.plain = !page.app.browser.draws;
  const auto draw = [&](ui::Ui& ui) { ui::draw_app(ui, page.app); };
  for (const Json& pair : member(request, "inputs")) {
    const ui::Input input{text_of(element(pair, 0)), text_of(element(pair, 1))};
    page.screen->pass(view, &input, draw);
    carry_out_actions(page);
  }
  refresh_if_due(page);
  page.app.privacy.contacted = contacts_so_far().made;
  const ui::Theme& theme = ui::theme_for(view.dark);
  Json frame;
  const std::string nodes = ui::frame_to_text(page.screen->pass(view, nullptr, draw), theme);
  const bool drawn = render_graphics(ui::Screen::drawing(), theme.page);
  if (std::exchange(page.app.browser.draws, drawn) != drawn) request_frame(page);
  const ui::Route& route = page.app.route;
  frame["drawn"] = drawn;
  frame["presenting"] = ui::is_presenting(route);
  frame["embedded"] = ui::is_embedded(route);
  frame["title"] = route.title;
  frame["reveal"] = std::exchange(page.app.reveal, {});
  store_setup(page);
  perform("present", frame, nodes);
  carry_out_actions(page);
}

// The bytes are the regular font, then the strong one.
void take_fonts(const Outcome& event) {
  const auto split = static_cast<std::size_t>(number_of(member(event.value, "regular_size")));
  the_page().screen = std::make_unique<ui::Screen>(event.bytes.substr(0, split), event.bytes.substr(split));
}

// NOLINTBEGIN(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kFonts("fonts", [](Outcome event) { take_fonts(event); });
const EventHandler kFrame("frame", [](Outcome event) { draw_frame(event.value); });
const EventHandler kGraphics("graphics", [](Outcome event) {
  is_true(event.value) ? start_graphics() : stop_graphics();
});
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace

Page& the_page() {
  static Page page;
  return page;
}

void request_frame(Page& page, double delay_ms) {
  if (std::exchange(page.frame_requested, true) && delay_ms > 0) return;
  perform("redraw", {{"ms", delay_ms}});
}

}  // namespace demur::host
