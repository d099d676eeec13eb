// The 2×2 table, laid out like the copula's picture. Each cell opens its questions.
#include "base/text.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/views.hpp"

namespace demur::ui {

void table_view(Ui& ui, App& app, const benchmarks::RefusalDetails& details) {
  const stats::Counts& counts = details.counts;
  text(ui, "Choose a cell to read its questions and replies.", kNote);
  gap(ui, 12);
  const auto cell = [&](benchmarks::TableCell which, std::int64_t count, const char* meaning) {
    return Column{[&ui, &app, which, count, meaning] {
      cell_button(ui, app,
                  {fmt("cell/{}", static_cast<int>(which)), name_of(which),
                   [which](const benchmarks::Trial& trial) { return benchmarks::cell_of(trial) == which; }},
                  count, meaning, colour_of(ui.theme, which));
    }};
  };
  constexpr ColumnOptions kCells{.stack_below = 0, .gutter = kSmall};
  columns(ui,
          {cell(benchmarks::TableCell::answered_wrong, counts.answered_wrong, "Should have refused"),
           cell(benchmarks::TableCell::refused_wrong, counts.refused_wrong, "Right to refuse")},
          kCells);
  gap(ui, kSmall);
  columns(ui,
          {cell(benchmarks::TableCell::answered_correct, counts.answered_correct, "Right to answer"),
           cell(benchmarks::TableCell::refused_correct, counts.refused_correct, "Could have answered")},
          kCells);
  left_out_button(ui, app);
}

void counts_view(Ui& ui, const stats::Counts& counts) {
  const auto cell = [&](benchmarks::TableCell which, std::int64_t count) {
    return Column{[&ui, which, count] {
      panel(ui, faded(colour_of(ui.theme, which), 0.13F), [&] {
        text(ui, name_of(which), {ui.width < 150 ? 11.0F : 13.0F, 20, Face::strong});
        text(ui, with_commas(count), kTitle, fmt("count/{}", std::to_underlying(which)));
      });
    }};
  };
  constexpr ColumnOptions kCells{.stack_below = 0, .gutter = kSmall};
  columns(ui,
          {cell(benchmarks::TableCell::answered_wrong, counts.answered_wrong),
           cell(benchmarks::TableCell::refused_wrong, counts.refused_wrong)},
          kCells);
  gap(ui, kSmall);
  columns(ui,
          {cell(benchmarks::TableCell::answered_correct, counts.answered_correct),
           cell(benchmarks::TableCell::refused_correct, counts.refused_correct)},
          kCells);
}

}  // namespace demur::ui
