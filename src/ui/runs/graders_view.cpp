#include "ui/runs/graders_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

// Anything that would cost money or a download goes through the form, which says so first.
void switch_to(App& app, const run::Grader& grader) {
  ShownRun& shown = *app.shown;
  const bool is_free = !grader.judge && !grader.by_reader;
  if (is_free || run::ungraded_by(shown.run, grader, run::replies_for(shown.run, run::Role::regrade)).empty())
    return enqueue(app, RegradeBy{grader});
  shown.tools = tools_for(shown.run, kRegradeTool);
  shown.tools.grader = form_of(grader);
  app.reveal = kResultsId;
}

}  // namespace

void graders_view(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  if (result.graders.empty()) return;
  const benchmarks::FigureTable table = report::graders_table(result.graders);
  gap(ui, kMedium);
  card(ui, [&] {
    card_title(ui, table.title, result);
    text(ui, "The same replies as each grader has them, and how far it agrees with the one in use.", kNote);
    gap(ui, kSmall);
    figures_view(ui, "graders", table);
    gap(ui, 12);
    std::vector<std::string> names(result.graders.size());
    std::ranges::transform(result.graders, names.begin(), &report::GradersResult::name);
    names = names_within(ui, names, kControl, std::min(ui.width - 60, 380.0F));
    row(ui, [&] {
      for (std::size_t at = 0; at < result.graders.size(); ++at) {
        const auto& grader = result.graders[at].grader;
        if (!grader || run::is_in_use(shown.run, *grader)) continue;
        const std::string label = "Use " + names[at];
        if (button(ui, fmt("use-grader/{}", at), label, {.disabled = is_busy(app)})) switch_to(app, *grader);
      }
    });
  });
}

void regrading_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const auto& regrading = shown.report.regrading;
  if (!regrading) return;
  gap(ui, kSmall);
  notice(ui, Tone::news, describe(*regrading), "regrading");
  if (is_busy(app) || shown.tools.open) return;
  gap(ui, kSmall);
  row(ui, [&] {
    if (button(ui, "regrade-again", "Go on, or mend it", {.primary = true}))
      shown.tools = tools_for(shown.run, kRegradeTool);
    if (button(ui, "regrade-drop", "Keep the earlier grades")) enqueue(app, EndRegrade{});
    if (regrading->progress.done > 0 && button(ui, "regrade-adopt", "Switch with what it has"))
      enqueue(app, EndRegrade{true});
  });
}

}  // namespace demur::ui
