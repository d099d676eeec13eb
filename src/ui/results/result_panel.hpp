// What the Result tab leads with, worked out when it is first drawn for a report.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "report/examples.hpp"
#include "report/takeaway.hpp"

namespace demur::ui {

struct ShownRun;

struct ResultPanel {
  report::Summary summary;
  report::Takeaway whole;                 // of the run, as its link has it
  report::Takeaway own;                   // of the chosen result alone
  std::vector<report::Example> examples;  // of that result; the latest replies, while it is being asked
  bool is_live = false;

  bool differences_open = false;
  float tallest = 0;  // that the headline has been while live

  std::optional<std::tuple<std::uint32_t, bool>> summary_from;  // the edition, and whether the run was idle
  std::optional<std::size_t> own_from;                          // the chosen result
  double examples_due = 0;                                      // in the viewport's seconds
};

// Does nothing unless the report or the choice has changed. Results are compared only while the run is idle.
ResultPanel& refreshed_result_panel(ShownRun& shown, double seconds);

}  // namespace demur::ui
