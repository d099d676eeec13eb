// What a run's page and its result link both lead with. Both make it from a Summary, so they cannot differ.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/merged_warnings.hpp"
#include "report/summary.hpp"

namespace demur::report {

// A reading, taken apart.
struct ReadingParts {
  std::string caution;   // that the grades cannot be trusted; or nothing
  std::string sentence;  // the finding
  std::string grounds;   // the rest
};

ReadingParts parts_of_reading(const std::string& reading);

struct RankedResult {
  std::size_t position = 0;  // among the summary's results
  std::string name;          // by as much as tells it from the others
  stats::Estimate estimate;
  std::int64_t n = 0;
  bool simulated = false;
  bool corrected = false;
};

struct Takeaway {
  ReadingParts reading;
  benchmarks::Metric metric;  // the figure in `rows`, as the first of them has it
  bool lower_is_better = false;
  bool simulated = false;          // some of the results are
  std::vector<RankedResult> rows;  // the best first
  std::string basis;
  std::vector<MergedWarning> warnings;
  Chart chart;                       // the rows, for a file or a screen reader
  std::optional<Chart> differences;  // behind the sentence, where there are several results
  std::vector<benchmarks::FigureTable> tables;
};

Takeaway takeaway_of(const Summary& summary, const benchmarks::Benchmark& benchmark);

}  // namespace demur::report
