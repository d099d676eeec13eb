// The choice of benchmark, at the top of the form.
#include <algorithm>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr float kIndent = 46, kDown = 14;

// A tile is one control, so its words are drawn without nodes of their own.
void tile(Ui& ui, App& app, const benchmarks::Benchmark& benchmark) {
  const float width = ui.width - kIndent - kMedium;
  std::size_t most_lines = 0;
  for (const benchmarks::Benchmark* each : benchmarks::all_benchmarks())
    most_lines = std::max(most_lines, lines_of(ui, each->words.question, kNote, width).size());
  const Rect rect = take(ui, 2 * kDown + kHeading.leading + kNote.leading * static_cast<float>(most_lines));
  const bool on = app.form.benchmark == benchmark.name;
  fill(ui, rect, ui.theme.card, kCardRadius);
  if (on) fill(ui, rect, faded(ui.theme.accent, 0.07F), kCardRadius);
  outline(ui, rect, on ? ui.theme.accent : ui.theme.line, kCardRadius, on ? 2 : 1);
  Rect line{rect.x + kIndent, rect.y + kDown, width, kHeading.leading};
  dot(ui, rect.x + 25, line.middle(), 9, on ? ui.theme.accent : ui.theme.edge);
  dot(ui, rect.x + 25, line.middle(), on ? 3.5F : 7.5F, ui.theme.card);
  draw_label(ui, line, benchmark.title, kHeading);
  const std::string_view sentence = benchmark.words.question;
  for (const std::string& words : lines_of(ui, sentence, kNote, width)) {
    line = {line.x, line.bottom(), width, kNote.leading};
    draw_label(ui, line, words, kNote);
  }
  const Node node{.kind = "radio",
                  .id = fmt("benchmark/{}", benchmark.name),
                  .label = fmt("{}: {}", benchmark.title, sentence),
                  .rect = rect,
                  .on = on,
                  .radius = kCardRadius};
  if (!hotspot(ui, node) || on) return;
  choose_benchmark(app.form, benchmark);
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
      for (const benchmarks::Benchmark* benchmark : all.subspan(first, std::min(across, all.size() - first)))
        tiles.push_back({[&ui, &app, benchmark] { tile(ui, app, *benchmark); }});
      if (first > 0) gap(ui, kSmall);
      columns(ui, tiles, {.stack_below = 0, .gutter = across == 2 ? kSmall : kMedium});
    }
  });
}

}  // namespace demur::ui
