#include "ui/privacy/privacy.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "data/recipes/recipe.hpp"
#include "models/providers.hpp"
#include "models/url.hpp"
#include "ui/app.hpp"

namespace demur::ui {
namespace {

models::ModelSpec sketch_of(const ModelForm& form) {
  if (runs_here(form) && form.choice.source == kOwnFolder) return {};
  if (runs_here(form))
    return {.provider = std::string(models::kLocalProvider),
            .model = name_of(form),
            .file = std::string(trim(form.choice.file))};
  models::ModelSpec spec{
      .provider = form.provider, .model = name_of(form), .base_url = form.simulated ? "" : address_of(form)};
  for (const std::string& name : secret_header_names(form.request)) spec.header_env[name] = "";
  return spec;
}

void add_downloads(std::vector<run::Contact>& planned, const Form& form, const data::Recipe& recipe) {
  std::vector<std::string> origins;
  std::set<std::string> first_choices;
  for (const data::RecipeFile* file : data::files_of(recipe)) {
    if (form.supplied.contains(file->path)) continue;
    for (const std::string& url : file->urls) {
      const auto origin = models::origin_of(url);
      if (!origin) continue;
      if (!std::ranges::contains(origins, *origin)) origins.push_back(*origin);
      if (&url == &file->urls.front()) first_choices.insert(*origin);
    }
  }
  for (const std::string& origin : origins)
    planned.push_back(
        {origin, fmt("{} to download {} ({})", data::files_of(recipe).size() > 1 ? "requests" : "a request",
                     recipe.title,
                     first_choices.contains(origin) ? "unless it is cached; it may be redirected"
                                                    : "if the hosts before it fail")});
}

}  // namespace

std::vector<run::Contact> planned_contacts(const run::Experiment& experiment, const Keyring& keyring) {
  std::vector<run::Contact> planned;
  const auto add = [&](const models::ModelSpec& spec, std::string_view what, std::string_view unnamed) {
    if (const auto origin = models::origin_of(spec.base_url)) {
      planned.push_back({.origin = *origin,
                         .purpose = fmt("{} for {}", what, spec.model.empty() ? unnamed : spec.model),
                         .with_key = !secrets_for(keyring, spec).empty()});
      if (spec.provider == "ollama" && models::is_ollama_cloud_tag(spec.model))
        planned.back().purpose += ", which it passes on to ollama.com";
    }
  };
  for (const models::ModelSpec& spec : experiment.models) add(spec, "prompts and questions", "the model");
  if (experiment.judge) add(*experiment.judge, "questions, right answers and replies to grade,", "the judge");
  return planned;
}

std::vector<run::Contact> planned_downloads(const run::Experiment& experiment, const Keyring& keyring,
                                            const Device& device) {
  std::vector<run::Contact> planned;
  const auto origin = models::origin_of(hub_of(device));
  for (const models::ModelSpec& spec : local_weights_of(experiment)) {
    if (!origin || !keeps_downloads(device) || !needs_download(spec, device)) continue;
    planned.push_back(
        {.origin = *origin,
         .purpose = fmt("no question or reply, only requests to download {}, which it may redirect",
                        describe_download(spec, device)),
         .with_key = !key_for(keyring, *origin).empty()});
  }
  return planned;
}

std::vector<run::Contact> planned_contacts(const Form& form, const Device& device) {
  run::Experiment sketch;
  for (const ModelForm& model : form.models) sketch.models.push_back(sketch_of(model));
  if (uses_judge(form)) sketch.judge = sketch_of(form.grader.judge);
  sketch.settings.by_reader = uses_reader(form);
  std::vector<run::Contact> planned = planned_contacts(sketch, form.keyring);
  planned.append_range(planned_downloads(sketch, form.keyring, device));
  if (const data::Recipe* recipe = data::find_recipe(form.dataset)) add_downloads(planned, form, *recipe);
  return planned;
}

std::vector<PlannedWork> planned_for_run(const App& app) {
  std::vector<PlannedWork> planned;
  if (!app.shown) return planned;
  const ShownRun& shown = *app.shown;
  const run::Experiment& own = shown.run.experiment;
  const auto add = [&](std::string_view when, const run::Experiment& asking) {
    planned.push_back({when, planned_contacts(asking, app.form.keyring)});
    planned.back().contacts.append_range(planned_downloads(asking, app.form.keyring, app.device));
  };
  const auto is_open = [&](std::string_view tool) { return shown.tools.open && shown.tools.tool == tool; };

  if (has_work_left(shown)) add("If the run above goes on", experiment_to_finish(shown));
  if (shown.run.items.size() < shown.run.dataset.size) {
    add("If you extend the run above", own);
    if (const data::Recipe* recipe = data::find_recipe(own.dataset))
      add_downloads(planned.back().contacts, app.form, *recipe);
    if (const auto hub = models::origin_of(hub_of(app.device)); hub && data::is_hub_dataset(own.dataset))
      planned.back().contacts.push_back({.origin = *hub,
                                         .purpose = "requests to download the dataset",
                                         .with_key = holds(app.form.keyring, *hub)});
  }
  if (is_open(kRegradeTool) && benchmark_of(own).grader.empty()) {
    const GraderForm& grader = shown.tools.grader;
    run::Experiment grading{.settings = {.by_reader = keyless_choice(grader) == kByReader}};
    if (grader.choice == kByJudge) grading.judge = sketch_of(grader.judge);
    add("If you regrade the run above", grading);
  }
  if (is_open(kModelsTool)) add("If you correct the model", {.models = {sketch_of(shown.tools.model)}});
  if (const auto judge = shown.open_tab == "audit" ? judge_to_offer(app) : std::nullopt)
    add("If a judge checks the sample", {.judge = sketch_of(*judge)});
  if (shown.second_pass.open)
    add("If you ask for the second pass", {.models = {sketch_of(shown.second_pass.asked)}});
  return planned;
}

}  // namespace demur::ui
