// A run, with everything that the views show of it worked out beforehand.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "benchmarks/second_pass.hpp"
#include "report/report.hpp"
#include "run/schedule/runner.hpp"
#include "ui/audit/audit_panel.hpp"
#include "ui/audit/sample_panel.hpp"
#include "ui/breakdown/breakdown_panel.hpp"
#include "ui/compare/compare_panel.hpp"
#include "ui/files/own_file.hpp"
#include "ui/results/result_panel.hpp"
#include "ui/runs/run_tools.hpp"
#include "ui/share/opened_link.hpp"
#include "ui/share/report_panel.hpp"
#include "ui/share/sharing.hpp"
#include "ui/studies/study_panel.hpp"

namespace demur::ui {

// The headline figure, had the run ended after `n` scored replies.
struct TracePoint {
  std::int64_t n = 0;
  stats::Estimate estimate;
};

struct Trace {
  std::vector<TracePoint> points;
  std::size_t items = 0;  // how far the points reach
};

inline constexpr std::size_t kTrialsPerPage = 10;

using TrialTest = std::function<bool(const benchmarks::Trial&)>;

// The trials behind a figure, a page at a time.
struct Listing {
  std::string opener;  // the id of the control that opened it
  std::string title;
  TrialTest holds;
  std::size_t page = 0;
  std::size_t total = 0;
  std::vector<benchmarks::Trial> trials;  // of this page
  std::string search;
  std::size_t scanned = 0;             // of the result's trials
  std::vector<std::uint32_t> matches;  // positions among them
};

enum class Activity { idle, running, stopping };

// Where new records go. `declined` is in memory too, by the user's choice after storage failed.
enum class Storage { in_memory, in_browser, declined };

// Each call gives a new one.
std::uint32_t next_run_serial();

struct ShownRun {
  run::Run run;
  std::uint32_t serial = next_run_serial();  // tells it from the runs that were shown before it
  std::string warning;                       // about the file that it came from, or what it needs to go on
  RunTools tools;
  bool from_gallery = false;  // one of the gallery's runs, unchanged

  // The run file is `stored_chunks` chunks in the browser's storage, then `log`.
  std::string stored_id;
  std::uint32_t stored_chunks = 0;
  std::string log;
  Storage storage = Storage::in_memory;
  std::optional<Error> storage_fault;
  bool opening_storage = false;      // for the first audit of a run that was only being looked at
  bool saved = false;                // the user has the whole of it in a file
  bool contacted_server = false;     // or a local model, so its replies cost something
  std::set<std::string> used_slots;  // of the keyring
  std::vector<std::string> slots_asked_for;
  bool keys_tried = false;  // it has run since it was opened

  Activity activity = Activity::idle;
  run::Scope scope = run::Scope::everything;  // of the latest session
  bool was_paused = false;                    // likewise
  run::Progress progress;
  std::vector<Error> problems;
  std::vector<std::string> running_on;  // the paths of its local models, in the latest session

  report::Report report;
  bool all_answerable = true;  // every item has a right answer
  // Rises with each new report, so that a panel can tell when its figures are stale.
  std::uint32_t edition = 0;
  std::vector<Trace> traces;  // by result; only those looked at are filled
  std::size_t chosen = 0;     // the result in view
  std::optional<Listing> listing;

  std::string open_tab = "result";
  bool details_open = false;
  ResultPanel result;
  ComparePanel compare;
  BreakdownPanel breakdown;
  AuditPanel audit;
  SamplePanel sample;
  StudyPanel study;
  Sharing sharing;
  ReportPanel export_choices;
  GatePanel gate;
  SecondPass second_pass;
  SendersResult senders_result;
};

// State that a benchmark's view keeps for the shown run, and that starts afresh with the next one.
template <class State>
struct PerRun {
  std::uint32_t serial = 0;
  State state;

  State& of(const ShownRun& shown) {
    if (std::exchange(serial, shown.serial) != shown.serial) state = {};
    return state;
  }
};

// Works the report out again, after the run has changed.
void refresh_report(ShownRun& shown);

// The same for the trace and the listing only, after `chosen` or `listing` has changed.
void refresh_details(ShownRun& shown);

// Looks through some more trials for the listing, few enough for one frame. True if there are more to come.
bool continue_listing(ShownRun& shown);

inline const report::ModelResult& chosen_result(const ShownRun& shown) {
  return shown.report.results[shown.chosen];
}

// What the result's headline figure is drawn against.
benchmarks::Reference reference_of(const ShownRun& shown, const report::ModelResult& result);

// With the grader that the latest session was for.
run::Experiment experiment_at_work(const ShownRun& shown);

// Questions to ask, or verdicts to gather for a regrade or for the sample.
bool has_work_left(const ShownRun& shown);

// The servers that an experiment contacts.
std::vector<std::string> servers_of(const run::Experiment& experiment);

// At a server or on this device: its replies cost money or time.
bool asks_a_real_model(const run::Experiment& experiment);

// Whether replies from a real model would be lost with this run.
bool has_unsaved_replies(const ShownRun& shown);

// With the judge of any regrade or check that is unfinished among its models.
run::Experiment experiment_to_finish(const ShownRun& shown);

// Keys are not stored with a run. True if one that it needs is missing, and the run now asks for that instead
// of going on. It asks only once for the same ones, since a server may need none by now.
bool asks_for_keys_first(ShownRun& shown, const Keyring& keyring);

// Starts afresh all that names a result by its position, after a model has been dropped.
void forget_choices(ShownRun& shown);

}  // namespace demur::ui
