// The top of a report, for the person who decides: the choice, a ranked chart, example failures and the
// figures.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/named_run.hpp"
#include "report/summary.hpp"

namespace demur::report {

// Each may be left empty. Results are counted through the runs, in order.
struct ReportOptions {
  std::string title;
  std::optional<std::size_t> baseline;
  std::string headline;            // a figure's name, like each of `columns`
  std::vector<std::string> names;  // by result
  std::vector<std::string> columns;
  bool is_private = false;  // no question, answer, reply, id or prompt text
};

// One for each run, with the names that the results go by.
std::vector<Summary> named_summaries(std::span<const NamedRun> runs, std::span<const Report> reports,
                                     const ReportOptions& options);

// The choice is first. Fails where an option names nothing, or the runs are of several evaluations.
Result<std::vector<Finding>> decision_findings(std::span<const NamedRun> runs,
                                               std::span<const Report> reports, const ReportOptions& options);

}  // namespace demur::report
