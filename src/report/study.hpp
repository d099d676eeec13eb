// A study is a way to set up an experiment and a way to read its runs. A benchmark lists its own.
#pragma once

#include <span>
#include <string_view>

#include "base/json_fwd.hpp"
#include "report/finding.hpp"
#include "run/run.hpp"

namespace demur::report {

using Runs = std::span<const run::Run* const>;

struct Study {
  std::string_view name;  // as typed after `demur study`
  std::string_view title;
  std::string_view summary;   // the question that it answers
  std::string_view dataset;   // the recipe that its preset starts from; empty for the benchmark's own
  bool sets_prompts = false;  // its preset brings prompts, unless the experiment has several

  // The user's experiment, changed as the study needs. A second call changes nothing.
  Result<run::Experiment> (*set_up)(run::Experiment experiment);
  // Whether this run looks made for it. The page opens a run at the last study that fits.
  bool (*fits)(const run::Run& run);
  // Of one run or more, finished or not. Where they cannot answer, the reading says why.
  // `figures` is an object that gets the numbers; the caller adds the name, the reading and the warnings.
  Finding (*analyse)(Runs runs, Json& figures);
  bool uses_lineage = false;  // it needs each model's family and size
};

// Of every benchmark.
std::vector<const Study*> all_studies();
const Study* find_study(std::string_view name);

const benchmarks::Benchmark& benchmark_of(const Study& study);

// The study's preset over the user's experiment, checked like any other.
Result<run::Experiment> set_up_study(const Study& study, run::Experiment experiment);

// Fails for another benchmark. The caller adds the place.
Result<> check_for_study(const Study& study, const run::Experiment& experiment);

// The runs must have passed that check. `whole` becomes the finding and its figures.
Finding conduct_study(const Study& study, Runs runs, Json& whole);

// "9 simulated models under 4 prompts, 10 times each"
std::string describe_design(const run::Experiment& experiment);

}  // namespace demur::report
