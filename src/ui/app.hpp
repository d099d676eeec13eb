// The page's whole state, and the function that draws it. Views change the state directly; what needs
// the outside world they leave in `actions`, for the host.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/actions.hpp"
#include "ui/benchmarks/benchmark_view.hpp"
#include "ui/gallery/gallery.hpp"
#include "ui/kit/ui.hpp"
#include "ui/models/device.hpp"
#include "ui/models/feedback.hpp"
#include "ui/privacy/privacy.hpp"
#include "ui/runs/other_runs.hpp"
#include "ui/runs/past_run.hpp"
#include "ui/runs/shown_run.hpp"
#include "ui/setup/form.hpp"
#include "ui/setup/planner.hpp"
#include "ui/shell/browser.hpp"
#include "ui/shell/route.hpp"
#include "ui/writing/writing.hpp"

namespace demur::ui {

// The ids of the file buttons, and of the places that the host scrolls to.
inline constexpr const char* kOpenRunId = "open-run";
inline constexpr const char* kQuestionFileId = "question-file";
inline constexpr const char* kExtendFileId = "extend-file";
inline constexpr const char* kSuppliedFileId = "supply/";  // these two go before a recipe file's path
inline constexpr const char* kSuppliedAgainId = "supply-again/";
inline constexpr const char* kFolderId = "folder/";             // before an editor's id
inline constexpr const char* kGgufId = "gguf/";                 // likewise
inline constexpr const char* kFolderAgainId = "folder-again/";  // before a model
inline constexpr const char* kResultsId = "results";

// Where on the page an error is shown: next to what caused it.
enum class ErrorSpot { top, question_file, run_button, run_tools, past_runs, speed_test, downloads };

// What a dropped file took the place of.
struct BeforeDrop {
  Form form;
  OwnFile own_file;
};

struct App {
  Form form = default_form();
  EditorFeedback feedback;
  Device device;
  Browser browser;
  Route route;
  Privacy privacy;
  OwnFile own_file;
  std::optional<BeforeDrop> before_drop;
  Planner planner;
  Writing writing;
  Sharing sharing;  // of the form's set-up
  OpenedLink opened_link;
  LinkScreen link_screen;
  Coursework coursework;
  std::vector<BenchmarkView> benchmark_views = make_benchmark_views();

  std::unique_ptr<ShownRun> shown;
  OtherRuns other_runs;
  Gallery gallery;
  bool private_exports = false;

  std::vector<PastRun> past_runs;  // the latest first

  bool all_past_runs = false;

  std::string loading;       // the dataset being fetched
  bool downloading = false;  // so that can be cancelled
  PartsOf failed_parts;      // beside `error`: those that a run could go on without
  std::optional<Error> error;
  ErrorSpot error_spot = ErrorSpot::top;

  std::vector<PageAction> actions;
  std::string reveal;  // the id of a node to scroll to and focus, once
};

// For the host to carry out after this pass.
void enqueue(App& app, PageAction action);

// One with no parts, where the benchmark has no view of its own.
const BenchmarkView& view_of(const App& app, const benchmarks::Benchmark& benchmark);

// The keys, and the lists of models that servers gave, stay.
void replace_form(App& app, Form form);

// No other run can start or be opened.
bool is_busy(const App& app);

// Of the shown run, or of the first screen if there is none.
report::Address address_of_run(const App& app);

void show_error(App& app, ErrorSpot spot, Error error);

void draw_app(Ui& ui, App& app);

}  // namespace demur::ui
