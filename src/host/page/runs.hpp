// What the page does with runs. web/page/run-store.js has the effects named `run_*` and `runs_list`.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "host/page/page.hpp"
#include "host/shared/datasets.hpp"

namespace demur::host {

// While it lives, no other job can start, change or replace a run.
class Loading {
 public:
  Loading(Page& page, std::string what)
      : page_(page), outer_(std::exchange(page.app.loading, std::move(what))) {
    request_frame(page);
  }
  Loading(const Loading&) = delete;
  Loading& operator=(const Loading&) = delete;
  ~Loading() {
    page_.app.loading = std::move(outer_);
    request_frame(page_);
  }

 private:
  Page& page_;
  std::string outer_;
};

// A `Loading` that the user can cancel.
class Downloading : Loading {
 public:
  Downloading(Page& page, std::string what) : Loading(page, std::move(what)), app_(page.app) {
    app_.downloading = true;
  }
  ~Downloading() { app_.downloading = false; }

 private:
  ui::App& app_;
};

// runs.cpp: which run is shown.

// An Error that it throws is shown at `spot`.
void launch_job(Page& page, Task<> job, ui::ErrorSpot spot);

// The form gives the questions. `on_begun` sees the run before anything is asked, and may throw Error.
Task<> start_shown_run(Page& page, ui::Form form, run::Experiment experiment,
                       std::function<void(ui::ShownRun&)> on_begun = {});

Task<> start_form(Page& page, ui::Form form);
// It is only looked at, and so not stored, until it is changed or resumed. `on_read` sees it before it is
// shown.
Task<> open_run(Page& page, std::string name, std::string bytes,
                std::function<void(ui::ShownRun&)> on_read = {});
Task<> close_run(Page& page);
void resume_shown_run(Page& page, run::Scope scope);

// With the files that the user has supplied for it.
Task<LoadedDataset> load_for_page(Page& page, const data::Recipe& recipe, const ui::Form& form,
                                  std::vector<std::string> without);

// As if the user had chosen it with the file button `id`.
void give_file(const std::string& id, const std::string& name, std::string bytes);

// Asks the user first if replies would be lost.
Task<bool> may_replace_run(const ui::App& app);
// Null closes the run.
Task<> show_run(Page& page, std::unique_ptr<ui::ShownRun> shown);

// session.cpp: taking the shown run forward.

Task<> drive_shown_run(Page& page, run::Scope scope);
void pause_run(Page& page);
// Of a paused run: stops waiting for those on their way.
void abandon_replies(Page& page);

// storage.cpp: moves the shown run's `log` into the browser's storage.

// Makes it a stored run if it is not one, and tries again after a fault. False if storage fails.
Task<bool> start_storing(Page& page);
// `lines` may be empty, to store only a fresh summary.
void store_records(Page& page, const std::string& lines);
// Calls `then`, at once if it can, when everything kept so far is committed or storage has failed.
void when_stored(Page& page, std::function<void()> then);
Task<> until_stored(Page& page);
// Asks the browser to check with the user before the tab closes, if that would lose or stop something.
void update_exit_guard(const ui::App& app);
Task<> save_run(Page& page);

// past_runs.cpp

void refresh_past_runs(Page& page);
// Null if no run has this id.
Task<Json> stored_row(std::string id);
// It needs no lock: it sees whole chunks, even while another tab appends.
Task<std::unique_ptr<ui::ShownRun>> read_past_run(ui::PastRun past);
Task<> open_past_run(Page& page, ui::PastRun past, bool resume);
Task<> delete_past_run(Page& page, ui::PastRun past);
// Deletes the runs that cost nothing to make again, but for any that a tab has open.
Task<> drop_disposable_runs(Page& page);

// changes.cpp: each gathers what an operation of run/operations needs, applies it, and stores its records.
// Those that are tasks then go on with the run.

Task<> extend_shown_run(Page& page);
Task<> regrade_as_typed(Page& page);
Task<> regrade_by(Page& page, run::Grader grader);
Task<> check_shown_sample(Page& page, ui::CheckSampleBy check);
Task<> finish_shown_run(Page& page);
Task<> set_shown_budget(Page& page);
Task<> correct_shown_model(Page& page, bool drops);
Task<> ask_second_pass(Page& page, std::size_t model);
void end_regrade(Page& page, bool adopts);
void draw_shown_sample(Page& page, const ui::DrawSample& draw);
void audit_shown_run(Page& page, const ui::AuditReply& audit);

}  // namespace demur::host
