// Where a system should refuse: the threshold that meets the user's aim, and what it can be vouched to do.
#pragma once

#include <optional>
#include <string>

#include "base/json_fwd.hpp"
#include "report/finding.hpp"
#include "report/report.hpp"
#include "stats/risk_control.hpp"

namespace demur::benchmarks {

// One of the two is set.
struct Aim {
  std::optional<double> most_wrong;  // as a share of the answers, above 0 and below 1
  std::optional<double> wrong_cost;  // in refusals
};

struct OperatingPoint {
  std::optional<stats::Cut> cut;  // of all the scored replies; none where no threshold is given
  std::string reading;
  bool holds_as_it_is = false;  // there are no confidences, but the aim is vouched for without a threshold
  std::optional<std::int64_t> questions_needed;
  std::optional<double> cost_at_most;  // in refusals, for a question
  std::vector<std::string> warnings;
};

OperatingPoint operating_point(const run::Run& run, const report::Report& report,
                               const report::ModelResult& result, const Aim& aim);

report::Finding operating_finding(const report::Report& report, const report::ModelResult& result,
                                  const OperatingPoint& point);

Json operating_point_to_json(const report::ModelResult& result, const OperatingPoint& point, const Aim& aim);

}  // namespace demur::benchmarks
