// An answer for a person: what was found, with its charts and tables. Studies, comparisons and breakdowns
// each make one, so that the page, the terminal and the exports need only one way to show them all.
#pragma once

#include <string>
#include <vector>

#include "report/charts/chart.hpp"

namespace demur::report {

struct ModelResult;

struct Finding {
  std::string title;
  std::string reading;     // the answer, in a sentence or two
  std::string basis;       // the n, the grader and the kind of interval
  bool simulated = false;  // some of its figures come from a simulated model
  std::vector<std::string> warnings;
  std::vector<Chart> charts;
  std::vector<benchmarks::FigureTable>
      tables;           // the terminal draws no charts, so these hold every figure that matters
  std::string grounds;  // follows the reading, where that is kept to one sentence
  bool quotes_replies = false;
  const ModelResult* of_result = nullptr;  // where an export is to add that result's name to the title
};

}  // namespace demur::report
