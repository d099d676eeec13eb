// Changes to a run that has begun. Each is recorded in the run file, and stored as the run goes on.
#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "host/page/local.hpp"
#include "host/page/own_file.hpp"
#include "host/page/runs.hpp"
#include "run/import/imported_replies.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

Task<> go_on(Page& page, run::Scope scope) {
  ui::ShownRun& shown = *page.app.shown;
  shown.saved = false;
  shown.listing.reset();
  co_await drive_shown_run(page, scope);
  co_return {};
}

// A run that was only being looked at becomes a stored one.
Task<> open_storage(Page& page) {
  const Loading loading(page, "the storage");
  page.app.shown->opening_storage = true;
  co_await start_storing(page);
  page.app.shown->opening_storage = false;
  update_exit_guard(page.app);
  co_return {};
}

// The old grades stand until the grader is ready.
Task<> regrade_by(Page& page, run::Grader grader) {
  ui::ShownRun& shown = *page.app.shown;
  or_throw(run::check_grader(shown.run, grader, ""));  // before a download that may take many minutes
  run::Experiment only_grader = shown.run.experiment;
  only_grader.models.clear();
  run::set_grader(only_grader, grader);
  if (has_local_model(only_grader)) {
    const Loading loading(page, "the grader");
    const auto ready = co_await prepare_models(page, std::move(only_grader), ui::Preparation::Place::run);
    if (!ready) co_return {};
    grader.judge = ready->judge;
  }
  or_throw(run::regrade_run(shown.run, grader, "", shown.log));
  co_await go_on(page, run::Scope::only_grades);
  co_return {};
}

}  // namespace

Task<> extend_shown_run(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  const std::size_t limit = or_throw(ui::typed_limit(shown.run, shown.tools));
  const run::Experiment& experiment = shown.run.experiment;
  std::vector<data::Item> dataset = shown.tools.file_items;
  const data::Recipe* recipe = data::find_recipe(experiment.dataset);
  if (recipe) {
    const Loading loading(page, recipe->title);
    dataset = (co_await load_for_page(*recipe, page.app.form)).items;
  } else if (data::is_hub_dataset(experiment.dataset)) {
    dataset = co_await load_hub_items(page, experiment);
  } else if (dataset.empty()) {
    throw Error{"", "The run holds only the questions that it sampled",
                fmt("Choose {} again.", shown.run.dataset.name)};
  }
  if (auto resumed = run::extend_run(shown.run, limit, std::move(dataset),
                                     recipe ? recipe->title : shown.tools.file_name, shown.log);
      !resumed) {
    throw Error{resumed.error().place, resumed.error().cause,
                recipe ? "Start a new run." : "Choose the file as it was, or start a new run."};
  }
  co_await go_on(page, run::Scope::everything);
  co_return {};
}

Task<> regrade_as_typed(Page& page) {
  const ui::ShownRun& shown = *page.app.shown;
  co_return co_await regrade_by(page, ui::grader_of(shown.tools.grader, page.app.form.catalogs));
}

Task<> regrade_with_reader(Page& page) {
  return regrade_by(page, {.by_reader = true, .rules = page.app.shown->run.experiment.settings.rules});
}

Task<> set_shown_budget(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  or_throw(run::set_budget(shown.run, or_throw(ui::typed_budget(shown.tools)), shown.log));
  co_await go_on(page, shown.scope);
  co_return {};
}

Task<> ask_second_pass(Page& page, std::size_t model) {
  ui::ShownRun& shown = *page.app.shown;
  const models::ModelSpec asked =
      or_throw(ui::model_of(shown.second_pass.asked, page.app.form.catalogs, "Second pass"));
  std::optional<run::Experiment> experiment = or_throw(run::with_second_pass(shown.run, model, asked));
  {
    const Loading loading(page, "the model");
    experiment = co_await prepare_models(page, std::move(*experiment), ui::Preparation::Place::run);
  }
  if (!experiment) co_return {};
  run::change_experiment(shown.run, std::move(*experiment), shown.log);
  co_await go_on(page, run::Scope::everything);
  co_return {};
}

void audit_shown_run(Page& page, const ui::AuditReply& audit) {
  ui::ShownRun& shown = *page.app.shown;
  std::string log;
  run::audit_reply(shown.run, audit.call, audit.verdict, log);
  shown.as_recorded = false;
  shown.traces.clear();
  ui::refresh_report(shown);

  shown.contacted_server = shown.contacted_server || ui::asks_a_real_model(shown.run.experiment);
  store_records(page, log);
  if (shown.storage == ui::Storage::in_browser) return;
  if (shown.storage == ui::Storage::declined || shown.storage_fault || shown.opening_storage)
    return update_exit_guard(page.app);
  launch(open_storage(page),
         [&page](const Error& error) { ui::show_error(page.app, ui::ErrorSpot::top, error); });
}

}  // namespace demur::host
