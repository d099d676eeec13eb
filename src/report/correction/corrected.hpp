// A result's figures, corrected by the checks of its random sample. docs/grading.md has the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "benchmarks/score.hpp"
#include "report/correction/checks.hpp"

namespace demur::report {

// Who checked how many grades.
struct Checked {
  std::int64_t count = 0;
  std::string by;  // "the user", "judge: MODEL" or "the file’s labels"
};

struct Corrected {
  Checked checked;
  std::int64_t overturned = 0;
  std::int64_t n = 0;                       // the replies that it stands for
  std::vector<benchmarks::Metric> metrics;  // as in the score
  std::string reading;
  std::vector<std::string> warnings;
  std::int64_t guesses_wanted = 0;  // refusals that only the checks found, and that have no forced reply
  // Of the leading figure: the share of its variance that lies within the grader's strata, and so has to be
  // learnt from checks, and its margin if every reply were checked.
  double unexplained = 0;
  double least_margin = 0;
};

// None until enough of the result's sample is checked.
std::optional<Corrected> correct_result(const run::Run& run, run::ResultKey result,
                                        const benchmarks::Score& score);

// The position of the first figure that has a value, or else 0.
std::size_t leading_figure(std::span<const benchmarks::Metric> metrics);

// words.cpp

// "100 random checks by the user"
std::string describe(const Checked& checked);

std::string checkers_of(const run::Run& run, const Checks& checks);
std::vector<std::string> warnings_on(const Checks& checks);
std::string read_corrected(const benchmarks::Benchmark& benchmark, const Corrected& corrected);

// Each figure, corrected and as graded.
benchmarks::FigureTable corrected_table(const Corrected& corrected, const benchmarks::Score& score);

// For what is worked out from the grades as they stand, such as "These groups".
std::string uncorrected_warning(std::string_view what);

Json checked_to_json(const Checked& checked);
Json corrected_to_json(const Corrected& corrected);

}  // namespace demur::report
