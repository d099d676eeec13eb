// Taking the shown run forward, and keeping its report fresh meanwhile.
#include <algorithm>
#include <utility>

#include "host/page/local.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"
#include "run/graders.hpp"
#include "run/schedule/budget.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::host {
namespace {

// A simulated run is spread over about this long, so that its interval can be seen to tighten.
constexpr double kSimulatedSeconds = 6;

// The least time between two reports. A real run is long, and frames would take time from its requests.
constexpr double kSimulatedGapMs = 60;
constexpr double kRealGapMs = 500;

run::RunnerOptions runner_options(const run::Run& run, run::Scope scope) {
  const run::Experiment& experiment = run.experiment;
  const double trials = static_cast<double>(run::recorded_items(run)) * experiment.repeats *
                        static_cast<double>(experiment.models.size() * experiment.prompts.size());
  // Where there is a second pass, about two in five questions are asked twice.
  const double replies = trials * (benchmark_of(experiment).forced_prompt.empty() ? 1 : 1.4);
  return {.simulated_replies_per_second = std::max(100.0, replies / kSimulatedSeconds), .scope = scope};
}

std::shared_ptr<Driver> make_driver(Page& page, run::Keys keys) {
  run::Run& run = page.app.shown->run;
  auto driver = std::make_shared<Driver>();
  driver->runner =
      std::make_unique<run::Runner>(run, std::move(keys), runner_options(run, page.app.shown->scope));
  driver->store = [&page](const std::string& lines) { store_records(page, lines); };
  driver->when_stored = [&page](std::function<void()> then) { when_stored(page, std::move(then)); };
  driver->on_change = [&page] {
    page.report_stale = true;
    if (!page.frame_requested) request_frame(page, std::max(1.0, page.report_due_ms - now_ms()));
  };
  return driver;
}

// False if the user stopped it, or if it failed: the run then says why, and can be resumed.
Task<bool> start_engines(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  run::Experiment needed = ui::experiment_at_work(shown);
  if (!run::asks_models(shown.scope)) {
    needed.models.clear();
    // Going back to a grader whose verdicts are all kept needs none of its weights.
    const std::vector<run::Call> replies = run::replies_for(shown.run, run::role_in(shown.scope));
    if (run::ungraded_by(shown.run, run::grader_in(needed), replies).empty()) run::set_grader(needed, {});
  }
  shown.running_on.clear();
  if (!has_local_model(needed)) co_return true;
  shown.activity = ui::Activity::running;
  shown.problems.clear();
  try {
    if (!co_await prepare_models(page, std::move(needed), ui::Preparation::Place::run)) co_return false;
  } catch (const Error& error) {
    shown.problems = {error};
    co_return false;
  }
  for (const LoadedModel& model : loaded_local_models()) {
    std::string path = models::describe_path(model.used);
    if (!std::ranges::contains(shown.running_on, path)) shown.running_on.push_back(std::move(path));
  }
  co_return true;
}

void note_slots_used(ui::ShownRun& shown, const ui::Keyring& keyring) {
  const run::Experiment experiment = ui::experiment_at_work(shown);
  shown.used_slots.erase(ui::kUnknownSlots);
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane)
    for (const std::string& slot : ui::slots_of(run::model_of_lane(experiment, lane)))
      if (ui::holds(keyring, slot)) shown.used_slots.insert(slot);
}

Task<> drive_once(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  shown.was_paused = false;
  if (!co_await start_engines(page)) co_return {};
  run::Keys keys = ui::keys_for(page.app.form, ui::experiment_at_work(shown));
  note_slots_used(shown, page.app.form.keyring);
  shown.keys_tried = true;
  page.driver = make_driver(page, std::move(keys));
  shown.activity = ui::Activity::running;
  shown.problems.clear();
  shown.traces.clear();  // failed questions are asked again, which changes the past
  ui::refresh_report(shown);
  update_exit_guard(page.app);
  request_frame(page);
  allow_hosts(ui::experiment_at_work(shown));
  co_await drive(page.driver);
  shown.problems = page.driver->runner->problems();
  page.driver.reset();
  co_await until_stored(page);
  co_return {};
}

// Leaves the run idle, however its driving ends.
struct Session {
  Page& page;
  ~Session() {
    ui::ShownRun& shown = *page.app.shown;
    page.driver.reset();
    shown.activity = ui::Activity::idle;
    ui::refresh_report(shown);
    if (ui::has_work_left(shown) && run::spent_budget(shown.run))
      shown.tools = ui::tools_for(shown.run, ui::kBudgetTool);
    store_records(page, {});
    update_exit_guard(page.app);
    request_frame(page);
  }
};

// Not by `request_frame`, whose one delayed frame must stay free for new replies.
void wake_soon(Page& page) {
  if (std::exchange(page.wake_is_set, true)) return;
  perform("sleep", {{"ms", 1000}}, {}, [&page](const Outcome&) {
    page.wake_is_set = false;
    if (page.driver) request_frame(page, 1);
  });
}

}  // namespace

Task<> drive_shown_run(Page& page, run::Scope scope) {
  ui::ShownRun& shown = *page.app.shown;
  shown.scope = scope;
  page.resume_after_pause = false;
  shown.contacted_server = shown.contacted_server || ui::asks_a_real_model(ui::experiment_at_work(shown));
  shown.tools = {};
  shown.from_gallery = false;
  shown.warning.clear();
  shown.slots_asked_for.clear();
  shown.traces.clear();
  ui::refresh_report(shown);
  shown.activity = ui::Activity::running;
  const Session session{page};
  if (!co_await start_storing(page) || shown.activity == ui::Activity::stopping) co_return {};
  do {
    co_await drive_once(page);
  } while (std::exchange(page.resume_after_pause, false));
  co_return {};
}

void pause_run(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  shown.was_paused = true;
  if (shown.activity == ui::Activity::running) shown.activity = ui::Activity::stopping;
  if (shown.activity == ui::Activity::stopping) cancel_local(page);
  if (!page.driver) return;
  page.driver->runner->stop();
  if (page.driver->step) page.driver->step();
}

void abandon_replies(Page& page) {
  cancel_requests(run::kRunRequests);
  if (page.driver) close_local_models();
}

void refresh_if_due(Page& page) {
  if (!page.driver) return;
  ui::ShownRun& shown = *page.app.shown;
  const double start = now_ms();
  shown.progress = page.driver->runner->progress(start);
  shown.problems = page.driver->runner->problems();
  // A run that is held up takes no step, and must still say so.
  if (!page.report_stale) return wake_soon(page);
  if (start < page.report_due_ms) return request_frame(page, page.report_due_ms - start);
  ui::refresh_report(shown);
  page.report_stale = false;
  wake_soon(page);
  // However large the run, its report takes at most a fifth of the time.
  const double least = ui::asks_a_real_model(ui::experiment_at_work(shown)) ? kRealGapMs : kSimulatedGapMs;
  page.report_due_ms = now_ms() + std::max(least, 4 * (now_ms() - start));
}

}  // namespace demur::host
