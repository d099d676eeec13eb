// Which view shows a result. A benchmark without one of its own gets the general one.
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/runs/graders_view.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void general_view(Ui& ui, App& app) {
  const report::ModelResult& result = chosen_result(*app.shown);
  headline_view(ui, app);
  gap(ui, kMedium);
  card(ui, [&] {
    metrics_card(ui, result, "Each with its 95% interval.");
    gap(ui, kMedium);
    if (button(ui, "all-cases", "Read the replies"))
      open_listing(app, {"all-cases", "All replies", [](const benchmarks::Trial&) { return true; }});
    left_out_button(ui, app);
  });
  listing_view(ui, app);
  const benchmarks::Benchmark& benchmark = benchmark_of(app.shown->run.experiment);
  if (!benchmark.tables) return;
  for (const benchmarks::FigureTable& table : benchmark.tables(result.score)) {
    gap(ui, kMedium);
    card(ui, [&] { figure_table_card(ui, result, table); });
  }
}

}  // namespace

void result_view(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  if (shown.report.results.size() > 1) {
    const report::ModelResult& result = chosen_result(shown);
    gap(ui, kSmall);
    text(ui, "One result in full", kLabel.in(&Theme::accent));
    heading(ui, 3,
            shown.run.experiment.prompts.size() > 1 ? result.model + " · " + result.prompt : result.model,
            {20, 28, Face::strong}, "chosen");
    gap(ui, 12);
  }
  const BenchmarkView& view = view_of(app, benchmark_of(app.shown->run.experiment));
  if (view.result)
    view.result(ui, app);
  else
    general_view(ui, app);
  graders_view(ui, app);
}

}  // namespace demur::ui
