// The choice of benchmark, at the top of the form.
#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr float kIndent = 46, kDown = 14;
constexpr TextStyle kAsked{15, 22, Face::strong};

std::string tile_note(const benchmarks::Benchmark& benchmark) {
  return fmt("{}. {}", benchmark.title, benchmark.words.suits);
}

float tile_height(const Ui& ui, const benchmarks::Benchmark& benchmark, float width) {
  return 2 * kDown + kTight +
         kAsked.leading * static_cast<float>(lines_of(ui, benchmark.words.question, kAsked, width).size()) +
         kNote.leading * static_cast<float>(lines_of(ui, tile_note(benchmark), kNote, width).size());
}

// A tile is one control, so its words are drawn without nodes of their own.
void tile(Ui& ui, App& app, const benchmarks::Benchmark& benchmark,
          std::span<const benchmarks::Benchmark* const> beside) {
  const float width = ui.width - kIndent - kMedium;
  float height = 0;
  for (const benchmarks::Benchmark* each : beside) height = std::max(height, tile_height(ui, *each, width));
  const Rect rect = take(ui, height);
  const bool on = app.form.benchmark == benchmark.name;
  fill(ui, rect, ui.theme.card, kCardRadius);
  if (on) fill(ui, rect, faded(ui.theme.accent, 0.07F), kCardRadius);
  outline(ui, rect, on ? ui.theme.accent : ui.theme.line, kCardRadius, on ? 2 : 1);
  Rect line{rect.x + kIndent, rect.y + kDown, width, kAsked.leading};
  dot(ui, rect.x + 25, line.middle(), 9, on ? ui.theme.accent : ui.theme.edge);
  dot(ui, rect.x + 25, line.middle(), on ? 3.5F : 7.5F, ui.theme.card);
  const auto write = [&](std::string_view sentence, TextStyle style) {
    line.height = style.leading;
    for (const std::string& words : lines_of(ui, sentence, style, width)) {
      draw_label(ui, line, words, style);
      line.y = line.bottom();
    }
  };
  write(benchmark.words.question, kAsked);
  line.y += kTight;
  write(tile_note(benchmark), kNote);
  const Node node{.kind = "radio",
                  .id = fmt("benchmark/{}", benchmark.name),
                  .label = fmt("{}: {} {}", benchmark.title, benchmark.words.question, benchmark.words.suits),
                  .rect = rect,
                  .on = on,
                  .radius = kCardRadius};
  if (!hotspot(ui, node) || on) return;
  choose_benchmark(app.form, benchmark);
  // Where the default grader is a poor one, a first run needs that choice too.
  if (!benchmark.words.rules_caveat.empty()) app.form.more_open = true;
  if (app.error_spot == ErrorSpot::question_file || app.error_spot == ErrorSpot::run_button)
    app.error.reset();
}

}  // namespace

void benchmark_choice_view(Ui& ui, App& app) {
  const auto all = benchmarks::all_benchmarks();
  const std::size_t across = ui.width < 560 ? 1 : ui.width < 940 ? 2 : all.size();
  group(ui, "benchmark", "Evaluation", [&] {
    for (std::size_t first = 0; first < all.size(); first += across) {
      std::vector<Column> tiles;
      const auto line = all.subspan(first, std::min(across, all.size() - first));
      for (const benchmarks::Benchmark* benchmark : line)
        tiles.push_back({[&ui, &app, benchmark, line] { tile(ui, app, *benchmark, line); }});
      if (first > 0) gap(ui, kSmall);
      columns(ui, tiles, {.stack_below = 0, .gutter = across == 2 ? kSmall : kMedium});
    }
  });
}

}  // namespace demur::ui
