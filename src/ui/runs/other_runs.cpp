#include "ui/runs/other_runs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/app.hpp"

namespace demur::ui {

void add_other_run(OtherRuns& others, OtherRun added) {
  drop_stored_run(others, added.stored_id);
  const std::string name = added.name;
  for (int copy = 2; std::ranges::contains(others.runs, added.name, &OtherRun::name); ++copy)
    added.name = fmt("{} ({})", name, copy);
  added.report = report::make_report(added.run);
  others.runs.push_back(std::move(added));
  ++others.edition;
}

void drop_stored_run(OtherRuns& others, const std::string& stored_id) {
  if (stored_id.empty()) return;
  if (others.runs.remove_if([&](const OtherRun& other) { return other.stored_id == stored_id; }) > 0)
    ++others.edition;
}

std::vector<report::NamedRun> runs_in_view(App& app) {
  const run::Run& shown = app.shown->run;
  std::vector<report::NamedRun> runs = {{"this run", &shown}};
  for (const OtherRun& other : app.other_runs.runs)
    if (other.run.experiment.benchmark == shown.experiment.benchmark)
      runs.push_back({other.name, &other.run});
  return runs;
}

std::vector<report::Report> reports_in_view(const App& app) {
  std::vector reports = {app.shown->report};
  for (const OtherRun& other : app.other_runs.runs)
    if (other.report.benchmark == app.shown->report.benchmark) reports.push_back(other.report);
  return reports;
}

}  // namespace demur::ui
