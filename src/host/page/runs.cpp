// Starting, opening and closing runs.
#include "host/page/runs.hpp"

#include "base/text.hpp"
#include "data/tables/grid.hpp"
#include "host/page/links.hpp"
#include "host/page/local.hpp"
#include "host/page/other_runs.hpp"
#include "host/page/own_file.hpp"
#include "host/page/run_address.hpp"
#include "host/page/writing.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/datasets.hpp"
#include "run/log/reader.hpp"
#include "run/log/sniff.hpp"
#include "run/operations/operations.hpp"
#include "ui/studies/study_panel.hpp"

namespace demur::host {
namespace {

// The recipe checks it when the run starts.
Task<> supply_file(ui::Form& form, std::string path, ui::SuppliedFile file) {
  form.supplied[path] = std::move(file);
  co_return {};
}

// A file that was dropped or pasted goes to the button that would most likely have been pressed for it.
std::string button_for(const ui::App& app, std::string_view bytes) {
  if (run::looks_like_run(bytes)) return ui::kOpenRunId;
  const bool extending = app.shown && ui::is_at_run(app.route) && app.shown->tools.open &&
                         app.shown->tools.tool == ui::kExtendTool &&
                         !data::find_recipe(app.shown->run.experiment.dataset);
  return extending ? ui::kExtendFileId : ui::kQuestionFileId;
}

void take_file(Outcome event) {
  Page& page = the_page();
  if (take_other_run_file(page, event) || take_passage_file(page, event) || take_link_file(page, event))
    return;
  if (text_of(member(event.value, "id")) == "dropped") go_home(page);
  const std::string name = text_of(member(event.value, "name"));
  const bool dropped = text_of(member(event.value, "id")) == "dropped";
  const std::string id = dropped ? button_for(page.app, event.bytes) : text_of(member(event.value, "id"));
  const bool is_run = id == ui::kOpenRunId,
             is_for_run = id == ui::kExtendFileId || id.starts_with(ui::kSuppliedAgainId);
  const ui::ErrorSpot spot = is_run       ? ui::ErrorSpot::top
                             : is_for_run ? ui::ErrorSpot::run_tools
                                          : ui::ErrorSpot::question_file;
  if (is_for_run && !page.app.shown) return;
  if (is_run)
    launch_job(page, open_run(page, name, std::move(event.bytes)), spot);
  else if (id.starts_with(ui::kSuppliedFileId) || id.starts_with(ui::kSuppliedAgainId))
    launch_job(page, supply_file(page.app.form, id.substr(id.find('/') + 1), {name, std::move(event.bytes)}),
               spot);
  else if (is_for_run)
    launch_job(page, open_own_file_again(page, name, std::move(event.bytes)), spot);
  else
    launch_job(page, open_own_file(page, name, std::move(event.bytes), dropped), spot);
  request_frame(page);
}

// A file is refused from its size, before it is read. A run may be larger, since little of it is parsed.
Task<> read_given_file(Json given) {
  constexpr double kMostRunFileBytes = 2e9;
  const std::string name = text_of(member(given, "name"));
  if (const double count = number_of(member(given, "count")); count > 1)
    throw Error{"", fmt("{} files came at once", count), "Give one at a time."};
  const double size = number_of(member(given, "size"));
  if (size > data::kMaxFileBytes) {
    const Outcome start = co_await effect("file_read", {{"file", member(given, "file")}, {"most", 200}});
    if (!run::looks_like_run(start.bytes)) throw data::too_many_bytes(name);
    if (size > kMostRunFileBytes)
      throw Error{name, "it is larger than the 2 GB that the page can open",
                  "Use the demur command, which reads a run of any size."};
  }
  Outcome file = co_await effect("file_read", {{"file", member(given, "file")}, {"most", size}});
  if (!file.error.empty())
    throw Error{name, fmt("the browser could not read it ({})", file.error), "Choose it again."};
  take_file({std::move(given), std::move(file.bytes)});
  co_return {};
}

const EventHandler kFile("file", [](Outcome event) {
  if (ui::is_embedded(the_page().app.route)) return;  // it must stay what its host page put there
  launch(read_given_file(std::move(event.value)), [](const Error& error) {
    ui::show_error(the_page().app, ui::ErrorSpot::top, error);
    request_frame(the_page());
  });
});

}  // namespace

void launch_job(Page& page, Task<> job, ui::ErrorSpot spot) {
  page.app.error.reset();
  page.app.failed_parts = {};
  launch(std::move(job), [&page, spot](const Error& error) {
    ui::show_error(page.app, spot, error);
    request_frame(page);
  });
}

Task<> start_shown_run(Page& page, ui::Form form, run::Experiment experiment,
                       std::function<void(ui::ShownRun&)> on_begun) {
  {
    const data::Recipe* recipe = data::find_recipe(form.dataset);
    const Loading loading(page, recipe ? recipe->title : "the questions");
    if (!co_await may_replace_run(page.app)) co_return {};
    LoadedDataset dataset{std::move(form.file_items), {.notes = std::move(form.file_notes)}};
    if (recipe) dataset = co_await load_for_page(page, *recipe, form, experiment.without);
    // Before a download that may take many minutes.
    or_throw(run::check_items(experiment, dataset.items));
    const auto ready = co_await prepare_models(page, experiment, ui::Preparation::Place::run_button);
    if (!ready) co_return {};
    auto shown = std::make_unique<ui::ShownRun>();
    shown->run =
        run::start_checked_run(*ready, std::move(dataset.items), shown->log, std::move(dataset.provenance));
    if (on_begun) on_begun(*shown);
    ui::open_study(*shown, form.study);
    co_await show_run(page, std::move(shown));
  }
  co_await drive_shown_run(page, run::Scope::everything);
  co_return {};
}

Task<LoadedDataset> load_for_page(Page& page, const data::Recipe& recipe, const ui::Form& form,
                                  std::vector<std::string> without) {
  const Downloading downloading(page, recipe.title);
  SuppliedFiles supplied;
  for (const data::RecipeFile* file : data::files_of(recipe))
    if (const auto chosen = form.supplied.find(file->path); chosen != form.supplied.end())
      supplied[file->path] = chosen->second.bytes;
  const auto offer = [&](std::vector<std::string> parts) {
    page.app.failed_parts = {recipe.name, std::move(parts)};
  };
  co_return co_await load_recipe(
      recipe, {.supplied = std::move(supplied), .without = std::move(without), .on_failed_parts = offer});
}

void give_file(const std::string& id, const std::string& name, std::string bytes) {
  take_file({{{"id", id}, {"name", name}}, std::move(bytes)});
}

Task<bool> may_replace_run(const ui::App& app) {
  if (!app.shown || !ui::has_unsaved_replies(*app.shown)) co_return true;
  const Json question =
      "The run on this page has replies that are neither stored nor saved. Let them be lost?";
  co_return is_true((co_await effect("confirm", question)).value);
}

Task<> show_run(Page& page, std::unique_ptr<ui::ShownRun> shown) {
  ui::App& app = page.app;
  co_await until_stored(page);
  if (app.shown && !app.shown->stored_id.empty()) perform("run_unlock", {{"id", app.shown->stored_id}});
  if (shown) ui::refresh_report(*shown);
  if (!shown || !has_local_model(shown->run.experiment)) close_local_models();
  // The shown run may change, which would leave a copy of it behind.
  if (shown) ui::drop_stored_run(app.other_runs, shown->stored_id);
  app.shown = std::move(shown);
  go_to_shown_run(page);
  app.reveal = ui::kResultsId;
  update_exit_guard(app);
  refresh_past_runs(page);
  co_return {};
}

Task<> start_form(Page& page, ui::Form form) {
  run::Experiment experiment = or_throw(ui::experiment_of(form));
  co_return co_await start_shown_run(page, std::move(form), std::move(experiment));
}

Task<> open_run(Page& page, std::string name, std::string bytes, std::function<void(ui::ShownRun&)> on_read) {
  if (ui::is_busy(page.app)) throw Error{name, "a run is under way", "Pause it, then open the file."};
  const Loading loading(page, "the run");
  run::ReadRun read = or_throw(run::read_run(bytes, name));
  if (!co_await may_replace_run(page.app)) co_return {};
  auto shown = std::make_unique<ui::ShownRun>();
  if (read.whole_bytes < bytes.size())
    shown->warning = fmt("The last line of {} is cut short, and was left out.", name);
  bytes.resize(read.whole_bytes);
  if (!bytes.ends_with('\n')) bytes += '\n';
  shown->run = std::move(read.run);
  shown->log = std::move(bytes);
  shown->saved = true;
  if (on_read) on_read(*shown);
  co_await show_run(page, std::move(shown));
  co_return {};
}

Task<> close_run(Page& page) {
  const Loading loading(page, "the page");
  if (co_await may_replace_run(page.app)) co_await show_run(page, nullptr);
  co_return {};
}

void resume_shown_run(Page& page, run::Scope scope) {
  ui::ShownRun& shown = *page.app.shown;
  if (shown.activity == ui::Activity::idle) {
    if (!ui::asks_for_keys_first(shown, page.app.form.keyring))
      launch_job(page, drive_shown_run(page, scope), ui::ErrorSpot::top);
    return;
  }
  if (page.driver && page.driver->step && page.driver->runner->problems().empty()) {
    shown.activity = ui::Activity::running;
    shown.was_paused = false;
    page.driver->runner->go_on();
    return page.driver->step();
  }
  // A runner keeps the keys and engines that it began with, so a model that it gave up on needs a new one.
  page.resume_after_pause = true;
  pause_run(page);
}

}  // namespace demur::host
