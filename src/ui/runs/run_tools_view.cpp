// The less common things to do with a run, one at a time.
#include <algorithm>

#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "data/recipes/recipe.hpp"
#include "run/graders.hpp"
#include "ui/files/own_file_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/key_fields.hpp"
#include "ui/models/local_view.hpp"
#include "ui/models/model_editor.hpp"
#include "ui/setup/download_view.hpp"
#include "ui/setup/grader_view.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void apply(Ui& ui, App& app, const std::string& label, PageAction action) {
  error_view(ui, app, ErrorSpot::run_tools);
  gap(ui, kMedium);
  if (button(ui, "apply", label, {.primary = true, .disabled = is_busy(app)}))
    enqueue(app, std::move(action));
}

void extend_tool(Ui& ui, App& app) {
  const run::Run& run = app.shown->run;
  RunTools& tools = app.shown->tools;
  text(ui,
       fmt("The run has {} of the dataset’s {}. More narrow the interval, and nothing is asked twice.",
           with_commas(std::ssize(run.items)), counted(run.dataset.size, "question")),
       kNote);
  gap(ui, 12);
  field(ui, "extend-limit", "Questions in all", tools.limit);
  if (const data::Recipe* recipe = data::find_recipe(run.experiment.dataset)) {
    supplied_files_view(ui, app.form, *recipe, kSuppliedAgainId);
  } else if (!data::is_hub_dataset(run.experiment.dataset)) {
    gap(ui, 12);
    text(ui,
         tools.file_items.empty() ? fmt("The others are in {}.", shorten(run.dataset.name, 200))
                                  : fmt("Chosen: {}, with {}.", tools.file_name,
                                        counted(std::ssize(tools.file_items), "question")),
         kNote);
    gap(ui, kSmall);
    file_button(ui, kExtendFileId, "Choose it again", kTableFiles);
  }
  local_needs_view(ui, app, run.experiment);
  ask_for_keys(ui, app, run.experiment);
  apply(ui, app, "Ask more questions", ExtendRun{});
  download_view(ui, app, "extend/cancel");
}

void regrade_tool(Ui& ui, App& app) {
  const benchmarks::Benchmark& benchmark = benchmark_of(app.shown->run.experiment);
  text(ui,
       fmt("Grades the stored replies again, and asks the model under test nothing. The present grades stand "
           "until the new ones are whole, and going back to them is free.{}",
           benchmark.forced_prompt.empty()
               ? ""
               : " If a reply now counts as a refusal, Resume asks for its guess."),
       kNote);
  if (!benchmark.grader.empty()) return apply(ui, app, "Regrade", RegradeRun{});
  gap(ui, 12);
  GraderForm& form = app.shown->tools.grader;
  grader_view(ui, app, benchmark, form, "Grade again by", {"regrade", "Judge", "New judge’s"});
  run::Experiment needs{.settings = {.by_reader = keyless_choice(form) == kByReader}};
  if (const auto judge = model_of(form.judge, {}, "Judge");
      form.choice == kByJudge && judge && !is_on_disk(*judge))
    needs.judge = *judge;
  local_needs_view(ui, app, needs);
  if (const auto grader = caught([&] { return grader_of(form, app.form.catalogs); });
      grader && grader->judge) {
    const run::Run& run = app.shown->run;
    gap(ui, 12);
    text(ui, cost_of_grading(run, *grader, run::replies_for(run, run::Role::regrade)), kNote.in(&Theme::ink),
         "regrade-cost");
  }
  apply(ui, app, "Regrade", RegradeRun{});
}

void budget_tool(Ui& ui, App& app) {
  RunTools& tools = app.shown->tools;
  text(ui, "The run pauses once it has used any of these in all. Empty a field to lift its limit.", kNote);
  gap(ui, 12);
  const auto limit = [&](const char* id, const char* label, std::string& value) {
    return Column{[&ui, &value, id, label] { field(ui, id, label, value, "No limit"); }};
  };
  columns(ui,
          {limit("run-usd", "Dollars in all", tools.usd), limit("run-tokens", "Tokens in all", tools.tokens),
           limit("run-requests", "Requests in all", tools.requests)},
          {.stack_below = 400, .gutter = 12});
  if (!app.shown->report.complete) local_needs_view(ui, app, app.shown->run.experiment);
  ask_for_keys(ui, app, run::with_every_judge(app.shown->run));
  apply(ui, app, has_work_left(*app.shown) ? "Set it and resume" : "Set the budget", SetBudget{});
}

void models_tool(Ui& ui, App& app) {
  const run::Run& run = app.shown->run;
  RunTools& tools = app.shown->tools;
  text(ui,
       "A model that has not replied can be corrected, or dropped. The others’ replies stay, and are not "
       "asked again.",
       kNote);
  std::vector<Option> options;
  for (const std::size_t at : correctable_models(run))
    options.push_back({std::to_string(at), models::label_of(run.experiment.models[at])});
  gap(ui, 12);
  if (std::string chosen = std::to_string(tools.corrected); options.size() > 1) {
    if (select(ui, "corrected", "The model", options, chosen)) {
      tools.corrected = static_cast<std::size_t>(parse_number(chosen).value_or(0));
      tools.model = form_of(run.experiment.models[tools.corrected]);
    }
    gap(ui, 12);
  }
  model_editor(ui, app, tools.model, {"corrected", "The corrected model", "Corrected"});
  apply(ui, app, "Correct it and resume", CorrectModel{});
  if (run.experiment.models.size() == 1) return;
  gap(ui, kSmall);
  std::vector<std::string> names;
  names.reserve(run.experiment.models.size());
  for (const models::ModelSpec& spec : run.experiment.models) names.push_back(models::label_of(spec));
  const std::string name = names_within(ui, names, kControl, ui.width - 160)[tools.corrected];
  if (button(ui, "drop-model", fmt("Drop {} from the run", name), {.disabled = is_busy(app)}))
    enqueue(app, CorrectModel{.drops = true});
}

}  // namespace

void run_tools_view(Ui& ui, App& app) {
  RunTools& tools = app.shown->tools;
  const auto choice = [&] {
    const run::Run& run = app.shown->run;
    std::vector<Option> options;
    if (run.items.size() < run.dataset.size) options.push_back({kExtendTool, "Extend"});
    options.push_back({kRegradeTool, "Regrade"});
    if (asks_a_real_model(run::with_every_judge(run))) options.push_back({kBudgetTool, "Budget"});
    if (!correctable_models(run).empty()) options.push_back({kModelsTool, "Models"});
    if (std::ranges::find(options, tools.tool, &Option::value) == options.end()) tools.tool = kRegradeTool;
    if (segmented(ui, "tool", "Change this run", options, tools.tool)) app.error.reset();
    gap(ui, 12);
    if (button(ui, "close-run", "Close the run", {.disabled = is_busy(app)})) enqueue(app, CloseRun{});
  };
  const auto tool = [&] {
    (tools.tool == kExtendTool    ? extend_tool
     : tools.tool == kRegradeTool ? regrade_tool
     : tools.tool == kModelsTool  ? models_tool
                                  : budget_tool)(ui, app);
  };
  gap(ui, kMedium);
  card(ui, [&] { columns(ui, {{choice}, {.content = tool, .weight = 2}}, {.gutter = kSection}); });
}

}  // namespace demur::ui
