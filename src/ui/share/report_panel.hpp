// How the user wants the shown run's report, and the gate that they are trying on it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "benchmarks/pairing.hpp"
#include "report/exports/export.hpp"

namespace demur::ui {

struct App;

struct ReportPanel {
  bool open = false;
  std::string title;
  std::string headline;
  std::string baseline;  // a position, or empty
  std::vector<std::string> names;
  std::set<std::string> columns;
  std::uint32_t others_edition = 0;  // `baseline` and `names` count the other runs' results too
};

struct GatePanel {
  std::string only;  // a position among the run's results, or empty for all
  std::string figure;
  std::string limit;
  std::string threshold;

  std::string made_from;
  std::optional<Result<report::Finding>> finding;  // none while there is nothing to hold the run to
  std::string command;
};

// The files of an export of the runs in view, with whatever else the page has shown of them. Throws Error.
std::vector<report::ExportFile> files_in_view(App& app, const report::ExportFormat& format,
                                              const std::string& version);

// Does nothing unless a run or a choice has changed.
GatePanel& refreshed_gate_panel(App& app, const benchmarks::PairedFigure& figure);

}  // namespace demur::ui
