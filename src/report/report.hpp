// A run's results: a pure function of its records.
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "benchmarks/advice.hpp"
#include "benchmarks/benchmark.hpp"
#include "benchmarks/figures.hpp"
#include "report/correction/corrected.hpp"
#include "report/graders.hpp"
#include "report/grading.hpp"
#include "report/served.hpp"
#include "report/spread.hpp"
#include "run/schedule/cost.hpp"

namespace demur::report {

struct ModelResult {
  std::uint32_t model_index = 0;
  std::uint32_t prompt_index = 0;
  std::string model;
  std::string prompt;
  bool simulated = false;  // must be said wherever the figures appear
  benchmarks::Score score;
  std::string sent;  // the settings that the model accepted, as JSON; empty before its first reply
  // A sentence for a local model and one for a local judge: the weights, and the path that ran them.
  std::vector<std::string> local_notes;
  bool imported = false;            // its replies were collected elsewhere
  std::int64_t missing_forced = 0;  // imported refusals with no forced reply; the index is then withheld
  Grading grading;
  std::optional<Corrected> corrected;  // these lead, where there are any; `score` has the figures as graded
  std::vector<GradersResult> graders;
  Served served;
};

inline const std::vector<benchmarks::Metric>& leading_metrics(const ModelResult& result) {
  return result.corrected ? result.corrected->metrics : result.score.metrics;
}

// The same, but with each extra metric as graded, and saying so in its title.
std::vector<benchmarks::Metric> metrics_to_show(const ModelResult& result);

// Two results of one run that differ only in the prompt or the reasoning effort, paired item by item.
struct Contrast {
  std::size_t before = 0;  // positions in Report::results
  std::size_t after = 0;
  std::int64_t n = 0;                           // trials scored in both
  std::vector<benchmarks::Metric> differences;  // after less before
  std::string reading;
};

// Where a run with `until` stands.
struct Stopping {
  double target = 0;
  std::optional<double> margin;  // the widest of its results; none while one has no figure
  std::string state;             // "running", "reached", "limit" or "data_ran_out"
  std::string reading;
};

struct Report {
  std::string benchmark;
  run::DatasetInfo dataset;
  std::size_t items = 0;
  std::uint32_t repeats = 1;
  std::string grader;     // from `grader_of`
  bool complete = false;  // nothing is pending and nothing failed
  std::vector<ModelResult> results;
  run::Usage usage;
  std::vector<Contrast> contrasts;  // where the benchmark's pairing gives them
  std::vector<Spread> spreads;      // where the benchmark has `spread_metrics`
  std::int64_t grades_changed = 0;  // by the user, in an audit; `grader` says so too
  std::optional<Stopping> stopping;
  std::optional<Regrading> regrading;
  std::vector<run::Note> notes;  // on the data. Each result warns of them too
  bool has_budget = false;
};

inline constexpr std::string_view kIncompleteWarning =
    "The run is incomplete: some questions were not asked, or their requests failed.";
// For the end of a caption.
inline constexpr std::string_view kIncompleteNote = " The run is incomplete.";

Report make_report(const run::Run& run);

// The result's model under each prompt.
std::vector<benchmarks::PromptScore> prompt_scores(const run::Run& run, const Report& report,
                                                   const ModelResult& result);

Json usage_to_json(const run::Usage& usage);
Json report_to_json(const Report& report);

}  // namespace demur::report
