#include "ui/studies/study_panel.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/study.hpp"
#include "ui/app.hpp"
#include "ui/runs/other_runs.hpp"
#include "ui/runs/run_tabs.hpp"

namespace demur::ui {

void choose_study(Form& form, const std::string& name) {
  const report::Study* before = report::find_study(form.study);
  if (before != nullptr && form.dataset == before->dataset) form.dataset = benchmark_of(form).default_dataset;
  form.study = name;
  const report::Study* study = report::find_study(name);
  if (study == nullptr) return;
  if (!study->dataset.empty()) form.dataset = study->dataset;
  const benchmarks::Benchmark& benchmark = benchmark_of(form);
  const auto probe = study->set_up({.benchmark = form.benchmark});
  if (!probe) return;
  if (probe->prompts.size() > 1 && form.prompts.size() < 2) {
    for (const benchmarks::Prompt& prompt : probe->prompts)
      if (benchmarks::find_prompt(benchmark, prompt.name) != nullptr) form.prompts.insert(prompt.name);
  } else if (probe->prompts.size() < 2 && before != nullptr && before->sets_prompts &&
             !form.prompts.contains(kCustomPrompt)) {
    form.prompts = {
        std::string(benchmark.default_prompt)};  // or the last study's prompts would multiply the cost
  }
}

void open_study(ShownRun& shown, const std::string& name) {
  if (!name.empty()) shown.study.name = name;
}

const report::Study& study_in_view(ShownRun& shown) {
  std::string& name = shown.study.name;
  if (const report::Study* chosen = report::find_study(name)) return *chosen;
  const auto studies = benchmark_of(shown.run.experiment).studies;
  const report::Study* fitting = studies.front();
  for (const report::Study* study : studies)
    if (study->fits(shown.run)) fitting = study;
  name = fitting->name;
  return *fitting;
}

const report::Finding& study_finding(App& app) {
  const report::Study& study = study_in_view(*app.shown);
  StudyPanel& panel = app.shown->study;
  const std::string source = fmt("{} {} {}", study.name, app.shown->edition, app.other_runs.edition);
  if (std::exchange(panel.made_from, source) == source) return panel.finding;
  std::vector<const run::Run*> runs;
  for (const report::NamedRun& named : runs_in_view(app)) runs.push_back(named.run);
  Json unused;
  panel.finding = report::conduct_study(study, runs, unused);
  return panel.finding;
}

}  // namespace demur::ui
