// Further runs that the user sets beside the shown one, to compare or study them together. They are only
// read. `other_runs_view` in other_runs_view.hpp adds and removes them.
#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "report/named_run.hpp"
#include "report/report.hpp"

namespace demur::ui {

struct App;

inline constexpr const char* kOtherRunFileId = "other-runs/file";

struct OtherRun {
  std::string name;
  std::string stored_id;  // empty for a file
  run::Run run;
  report::Report report;  // set as it is added
};

// They belong to the page and not to the shown run, so that a baseline stays while new runs come and go.
struct OtherRuns {
  std::list<OtherRun> runs;
  std::uint32_t edition = 0;  // rises with each change to `runs`

  std::optional<Error> error;
  bool picker_open = false;
};

// A name that is taken gets a number. A stored run replaces its earlier copy.
void add_other_run(OtherRuns& others, OtherRun added);

// Drops the copy of a stored run, if there is one.
void drop_stored_run(OtherRuns& others, const std::string& stored_id);

// The shown run, then the others of its benchmark. Valid until either edition changes.
std::vector<report::NamedRun> runs_in_view(App& app);
std::vector<report::Report> reports_in_view(const App& app);

}  // namespace demur::ui
