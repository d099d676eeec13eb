#include "ui/runs/remedy_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {
namespace {

std::string terms_of_reader(const Device& device) {
  const std::string ahead = downloads_ahead({.settings = {.by_reader = true}}, device);
  return fmt("{}It needs no key, and no reply leaves this device.",
             ahead.empty() ? "" : fmt("The first time, this downloads {}. ", ahead));
}

}  // namespace

void remedy_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const std::vector<report::ModelResult>& results = shown.report.results;
  const auto is_unreliable = [](const report::ModelResult& result) {
    return !result.grading.reliable() && !result.corrected;
  };
  const auto count = std::ranges::count_if(results, is_unreliable);
  if (count == 0 || shown.activity != Activity::idle || shown.tools.open || shown.run.regrading ||
      shown.sample.open)
    return;
  const bool by_reader =
      keeps_downloads(app.device) &&
      std::ranges::find_if(results, is_unreliable)->grading.remedy == report::Remedy::reader;
  const std::string label = by_reader ? "Regrade with the reader" : "Choose a judge";
  const ButtonOptions options{.primary = true, .disabled = is_busy(app)};
  const auto words = [&] {
    text(ui,
         results.size() == 1 ? "Do not quote these figures yet"
                             : fmt("Do not quote {} of these {} results yet", count, results.size()),
         TextStyle{15, 22, Face::strong, &Theme::warning}, "unreliable");
    text(ui,
         by_reader ? "The replies are beyond the rules, and the reader is made for such replies. " +
                         terms_of_reader(app.device)
                   : "The grader is not up to these replies. Regrade them with a judge that is, or check a "
                     "random sample under Audit.",
         kNote.in(&Theme::ink), "remedy-terms");
  };
  const auto action = [&] {
    if (!button(ui, "remedy", label, options)) return;
    if (by_reader)
      return enqueue(app, RegradeBy{{.by_reader = true, .rules = shown.run.experiment.settings.rules}});
    shown.tools = tools_for(shown.run, kRegradeTool);
    shown.tools.grader.choice = kByJudge;
    shown.tools.grader.before_judge.clear();
  };
  gap(ui, kMedium);
  panel(ui, faded(ui.theme.warning, 0.1F), [&] {
    columns(ui, {{words}, {.content = action, .fixed = button_width(ui, label, options)}},
            {.stack_below = 620, .gutter = 12});
  });
}

}  // namespace demur::ui
