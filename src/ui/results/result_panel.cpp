#include "ui/results/result_panel.hpp"

#include <utility>

#include "ui/runs/shown_run.hpp"

namespace demur::ui {
namespace {

constexpr double kSecondsToRead = 1.5;  // live replies stay for at least this long

void refresh_examples(ResultPanel& panel, const ShownRun& shown, double seconds) {
  const report::ModelResult& result = chosen_result(shown);
  const run::ResultKey key{result.model_index, result.prompt_index};
  if (!panel.is_live) {
    panel.examples = report::examples_of(shown.run, key);
    panel.examples_due = panel.tallest = 0;
  } else if (seconds >= panel.examples_due || panel.examples.size() < report::kExamplesShown) {
    const auto replied = static_cast<std::size_t>(result.score.n + result.score.excluded.total());
    panel.examples = report::latest_examples(shown.run, key, replied);
    panel.examples_due = seconds + kSecondsToRead;
  }
}

}  // namespace

ResultPanel& refreshed_result_panel(ShownRun& shown, double seconds) {
  ResultPanel& panel = shown.result;
  const benchmarks::Benchmark& benchmark = benchmark_of(shown.run.experiment);
  const bool is_idle = shown.activity == Activity::idle;
  const std::tuple source{shown.edition, is_idle};
  const bool is_new = std::exchange(panel.summary_from, source) != source;
  if (is_new) {
    panel.summary = is_idle ? report::summarise_and_compare(shown.run, shown.report)
                            : report::summarise(shown.report, shown.run.experiment);
    panel.whole = report::takeaway_of(panel.summary, benchmark);
    panel.is_live = !is_idle && run::asks_models(shown.scope);
    if (!is_idle)
      std::erase_if(panel.whole.warnings,
                    [](const auto& each) { return each.line == report::kIncompleteWarning; });
  }
  if (std::exchange(panel.own_from, shown.chosen) != shown.chosen)
    panel.examples_due = 0;
  else if (!is_new)
    return panel;
  const report::Summary& all = panel.summary;
  panel.own =
      all.results.size() == 1
          ? panel.whole
          : report::takeaway_of({all.title, all.grader, true, {all.results[shown.chosen]}}, benchmark);
  refresh_examples(panel, shown, seconds);
  return panel;
}

}  // namespace demur::ui
