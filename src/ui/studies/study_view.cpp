#include "ui/studies/study_view.hpp"

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "report/study.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/runs/other_runs_view.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

std::vector<Option> study_options(const benchmarks::Benchmark& benchmark, std::vector<Option> options = {}) {
  for (const report::Study* study : benchmark.studies)
    options.push_back({std::string(study->name), std::string(study->title)});
  return options;
}

}  // namespace

void study_choice(Ui& ui, Form& form) {
  if (benchmark_of(form).studies.empty()) return;
  std::string name = form.study;
  select(ui, "study-preset", "Ready study", study_options(benchmark_of(form), {{"", "None"}}), name);
  if (name != form.study) choose_study(form, name);
  if (const report::Study* study = report::find_study(form.study)) {
    const auto experiment = experiment_of(form);
    gap(ui, kSmall);
    text(ui,
         fmt("{}{}", study->summary,
             experiment ? fmt(" It asks {}.", report::describe_design(*experiment)) : ""),
         kNote, "study-design");
  }
  gap(ui, 12);
}

void lineage_fields(Ui& ui, const Form& form, ModelForm& model) {
  const report::Study* study = report::find_study(form.study);
  if ((study != nullptr && study->uses_lineage) || !model.family.empty() || !model.billions.empty()) {
    gap(ui, 12);
    columns(ui, {{[&] { field(ui, "model-family", "Family", model.family, "From its name"); }}, {[&] {
                   field(ui, "model-billions", "Size, in billions", model.billions, "From its name");
                 }}},
            {.stack_below = 0});
  }
}

bool offers_studies(App& app) { return !benchmark_of(app.shown->run.experiment).studies.empty(); }

void study_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const auto choice = [&] {
    study_in_view(shown);
    select(ui, "study-in-view", "Study", study_options(benchmark_of(shown.run.experiment)), shown.study.name);
    gap(ui, kSmall);
    text(ui, study_in_view(shown).summary, kNote);
  };
  const auto others = [&] {
    text(ui, "More models or datasets", kLabel);
    gap(ui, 6);
    other_runs_view(ui, app);
  };
  card(ui, [&] { columns(ui, {{choice}, {others}}, {.gutter = 2 * kMedium}); });
  gap(ui, kMedium);
  if (shown.activity == Activity::idle) return finding_cards(ui, app, "study", study_finding(app));
  // A test that is watched as the replies come in raises more false alarms than it says.
  card(ui, [&] {
    text(ui, "The study is worked out when the run ends or is paused.", kNote, "study-waiting");
    gap(ui, kSmall);
    result_choice_view(ui, shown);
  });
}

}  // namespace demur::ui
