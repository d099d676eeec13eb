// Changes to a run that has begun. Each is recorded in the run file, and stored as the run goes on.
#include <utility>

#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "host/page/local.hpp"
#include "host/page/own_file.hpp"
#include "host/page/runs.hpp"
#include "run/graders.hpp"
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

// Loads what runs here, if these replies need it. None if the user cancelled that.
Task<std::optional<run::Grader>> ready_grader(Page& page, run::Grader grader,
                                              std::vector<run::Call> replies) {
  const run::Run& run = page.app.shown->run;
  grader = or_throw(run::check_grader(run, grader, ""));  // before a download that may take many minutes
  run::Experiment only_grader = run.experiment;
  only_grader.models.clear();
  run::set_grader(only_grader, grader);
  if (has_local_model(only_grader) && !run::ungraded_by(run, grader, replies).empty()) {
    const Loading loading(page, "the grader");
    const auto ready = co_await prepare_models(page, std::move(only_grader), ui::Preparation::Place::run);
    if (!ready) co_return std::nullopt;
    grader.judge = ready->judge;
  }
  co_return grader;
}

// For a change that needs no request.
void store_change(Page& page, const std::string& log) {
  ui::ShownRun& shown = *page.app.shown;
  shown.from_gallery = false;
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

}  // namespace

Task<> extend_shown_run(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  const std::size_t limit = or_throw(ui::typed_limit(shown.run, shown.tools));
  const run::Experiment& experiment = shown.run.experiment;
  std::vector<data::Item> dataset = shown.tools.file_items;
  const data::Recipe* recipe = data::find_recipe(experiment.dataset);
  if (recipe) {
    dataset = (co_await load_for_page(page, *recipe, page.app.form, experiment.without)).items;
  } else if (data::is_hub_dataset(experiment.dataset)) {
    dataset = (co_await load_hub_items(page, experiment)).items;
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

Task<> regrade_by(Page& page, run::Grader grader) {
  ui::ShownRun& shown = *page.app.shown;
  const auto ready =
      co_await ready_grader(page, std::move(grader), run::replies_for(shown.run, run::Role::regrade));
  if (!ready) co_return {};
  or_throw(run::regrade_run(shown.run, *ready, "", shown.log));
  co_await go_on(page, shown.run.regrading ? run::Scope::regrade : run::Scope::only_grades);
  co_return {};
}

Task<> check_shown_sample(Page& page, ui::CheckSampleBy check) {
  ui::ShownRun& shown = *page.app.shown;
  const auto ready =
      co_await ready_grader(page, std::move(check.checker), run::whole_sample(shown.run, check.size));
  if (!ready) co_return {};
  or_throw(run::check_sample_by(shown.run, *ready, check.size, "", shown.log));
  co_await go_on(page, run::Scope::sample);
  co_return {};
}

// In this order, since a new grader may find refusals to ask again, and the sample needs their guesses.
Task<> finish_shown_run(Page& page) {
  const ui::ShownRun& shown = *page.app.shown;
  if (shown.run.regrading) {
    co_await go_on(page, run::Scope::regrade);
    if (shown.was_paused) co_return {};
  }
  co_await go_on(page, run::Scope::everything);
  if (!shown.was_paused && shown.problems.empty() &&
      !run::progress_of(shown.run, run::Role::sample).is_whole())
    co_await go_on(page, run::Scope::sample);
  co_return {};
}

Task<> set_shown_budget(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  or_throw(run::set_budget(shown.run, or_throw(ui::typed_budget(shown.tools)), shown.log));
  co_await finish_shown_run(page);
  co_return {};
}

Task<> correct_shown_model(Page& page, bool drops) {
  ui::ShownRun& shown = *page.app.shown;
  const std::size_t model = shown.tools.corrected;
  std::optional<models::ModelSpec> corrected;
  if (!drops) {
    const models::ModelSpec& before = shown.run.experiment.models[model];
    corrected = or_throw(ui::model_of(shown.tools.model, page.app.form.catalogs, "The corrected model"));
    corrected->name = replace_all(before.name, before.model, corrected->model);
    corrected->family = before.family;
    corrected->billions = before.billions;
  }
  std::string log;
  or_throw(run::correct_model(shown.run, model, std::move(corrected), log));
  if (drops) ui::forget_choices(shown);
  shown.problems.clear();
  shown.tools = {};
  if (drops || ui::asks_for_keys_first(shown, page.app.form.keyring)) {
    store_change(page, log);
  } else {
    shown.log += log;
    co_await go_on(page, run::Scope::everything);
  }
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

void end_regrade(Page& page, bool adopts) {
  ui::ShownRun& shown = *page.app.shown;
  std::string log;
  (adopts ? run::adopt_regrade : run::drop_regrade)(shown.run, log);
  shown.problems.clear();
  shown.listing.reset();
  store_change(page, log);
}

void draw_shown_sample(Page& page, const ui::DrawSample& draw) {
  std::string log;
  run::draw_sample(page.app.shown->run, {&draw.result, 1}, draw.size, log);
  store_change(page, log);
}

void audit_shown_run(Page& page, const ui::AuditReply& audit) {
  std::string log;
  run::audit_reply(page.app.shown->run, audit.call, audit.verdict, log);
  store_change(page, log);
}

}  // namespace demur::host
