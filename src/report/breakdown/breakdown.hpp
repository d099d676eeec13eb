// One result, group by group. docs/results.md has the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/breakdown/grouping.hpp"
#include "report/finding.hpp"
#include "report/report.hpp"

namespace demur::report {

struct GroupScore {
  std::string name;
  benchmarks::Score score;
};

// Positions in Breakdown::groups.
struct GroupGap {
  std::size_t higher = 0;
  std::size_t lower = 0;
};

struct Breakdown {
  std::string metric;  // the one that is charted and compared
  std::vector<GroupScore> groups;
  std::optional<GroupGap> clear_gap;  // the clearest, if any is too wide for chance
  Finding finding;
};

// An empty `metric` is the headline.
Result<Breakdown> break_down(const run::Run& run, const Report& report, const ModelResult& result,
                             const Grouping& grouping, const std::string& metric = "");

Json breakdown_to_json(const Grouping& grouping, const Breakdown& breakdown);

}  // namespace demur::report
