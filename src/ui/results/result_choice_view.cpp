// One line for each model and prompt, with its interval on a shared scale.
#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/views.hpp"

namespace demur::ui {

void result_choice_view(Ui& ui, ShownRun& shown) {
  heading(ui, 3, "Side by side");
  const benchmarks::Metric& headline = chosen_result(shown).score.metrics.front();
  const Scale scale = scale_of(headline);
  const benchmarks::Reference reference = reference_of(shown, chosen_result(shown));
  text(ui,
       fmt("{}, with its 95% interval. Choose a line to see it in full.{}", headline.title,
           reference.value ? fmt(" ▼ {}.", reference.name) : ""),
       kNote);
  gap(ui, kSmall);
  group(ui, "result", "Result in view", [&] {
    for (std::size_t i = 0; i < shown.report.results.size(); ++i) {
      const report::ModelResult& result = shown.report.results[i];
      const stats::Estimate& estimate = leading_metrics(result).front().estimate;
      const IntervalRow row{
          .name =
              shown.run.experiment.models.size() > 1 ? result.model + " · " + result.prompt : result.prompt,
          .detail = fmt("{}n = {}{}", result.simulated ? "Simulated · " : "", with_commas(result.score.n),
                        result.corrected ? " · corrected" : ""),
          .figure = benchmarks::format_estimate(estimate, headline.is_rate),
          .estimate = estimate,
          .mark = reference_of(shown, result).value,
          .on = i == shown.chosen};
      const Rect line = interval_row(ui, scale, row);
      if (hotspot(ui, {.kind = "radio",
                       .id = fmt("result/{}", i),
                       .label = fmt("{}{}: {}", row.name, result.simulated ? " (simulated)" : "", row.figure),
                       .rect = line,
                       .on = row.on})) {
        shown.chosen = i;
        refresh_details(shown);
      }
    }
  });
  interval_rows_scale(ui, scale);
}

}  // namespace demur::ui
