// What stands above and below every screen.
#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/shell/browser.hpp"
#include "ui/shell/route.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr float kBrandWidth = 100;

// The mark is the 2×2 table.
void brand(Ui& ui, const Route& route) {
  const Rect rect = take(ui, 40);
  const auto square = [&](float x, float y, float opacity) {
    fill(ui, {rect.x + x, rect.y + 8 + y, 11, 11}, faded(ui.theme.accent, opacity), 3);
  };
  square(0, 0, 0.3F);
  square(13, 0, 1);
  square(0, 13, 1);
  square(13, 13, 0.3F);
  within(ui, {rect.x + 34, rect.y + 6, kBrandWidth - 34},
         [&] { heading(ui, 1, "Demur", {20, 28, Face::strong}); });
  if (route.address.screen.empty()) return;
  add_node(ui, {.kind = "link",
                .id = "home",
                .label = "First screen",
                .value = report::fragment_of(address_of(route, "")),
                .rect = {rect.x - 6, rect.y, kBrandWidth + 10, rect.height}});
}

std::string offline_note(const Browser& browser) {
  if (browser.from_disk) return "This copy runs from your disk.";
  if (browser.update_waits)
    return "An update is ready. It starts when you reload with no other tab of Demur open.";
  return browser.works_offline ? "This page now works with no network." : "";
}

}  // namespace

void header_view(Ui& ui, App& app) {
  const Route& route = app.route;
  const std::string open = is_narrow(ui) ? "Open" : "Open a run", theme = ui.view.dark ? "Light" : "Dark";
  const bool in_lessons = route.address.screen == "lessons";
  const std::string other = in_lessons ? app.shown ? "Your run" : "Home" : "Lessons";
  const auto actions = [&] {
    row(ui, [&] {
      link_button(ui, "lessons", other,
                  report::fragment_of(in_lessons ? address_of_run(app) : address_of(route, "lessons")));
      file_button(ui, kOpenRunId, open, ".jsonl", {.disabled = is_busy(app)});
      ui.frame.nodes.back().label = "Open a run";
      if (button(ui, "theme", theme)) enqueue(app, SwitchTheme{});
      ui.frame.nodes.back().label += " theme";
    });
  };
  const float width = button_width(ui, other) + button_width(ui, open) + button_width(ui, theme) + 2 * kSmall;
  columns(ui, {{[&] { brand(ui, route); }}, {.content = actions, .fixed = width}},
          {.stack_below = width + kBrandWidth, .gutter = 0});
  if (app.browser.draws) return;
  gap(ui, kMedium);
  notice(ui, Tone::warning,
         "This browser gives the page no WebGL2, so it is plain, and charts are tables. Runs, figures, links "
         "and lessons all still work.",
         "no-graphics");
}

void footer_view(Ui& ui, App& app) {
  const Route& route = app.route;
  const Browser& browser = app.browser;
  if (is_embedded(route))
    return text_link(ui, "unembed", "Open in Demur", fragment_with(route, "embed", false), true);
  rule(ui);
  gap(ui, kSmall);
  row(ui, [&] {
    text_link(ui, "present", is_presenting(route) ? "Leave presenter mode" : "Presenter mode",
              fragment_with(route, "present", !is_presenting(route)));
    place(ui, kSmall, 0);
    if (!browser.from_disk) text_link(ui, "single-file", "Download Demur as one file", "demur.html");
  });
  gap(ui, kTight);
  text(ui, offline_note(browser), kNote, "offline");
  std::vector<std::string> credits;
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks())
    if (!benchmark->words.credit.empty()) credits.emplace_back(benchmark->words.credit);
  text(ui, join(credits, " "), kNote);
}

}  // namespace demur::ui
