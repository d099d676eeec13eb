// What to run. docs/reference.md describes the file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "base/result.hpp"
#include "benchmarks/benchmark.hpp"
#include "data/items/mapping.hpp"
#include "models/model.hpp"

namespace demur::run {

inline constexpr int kExperimentVersion = 1;
// The largest whole number that every JSON reader keeps exact.
inline constexpr std::int64_t kLargestSeed = (std::int64_t{1} << 53) - 1;

// The run stops, resumably, once it has used any of these. They cover the whole run, not one session.
struct Budget {
  std::optional<double> usd;  // needs a price for every model
  std::optional<std::int64_t> tokens;
  std::optional<std::int64_t> requests;

  bool operator==(const Budget&) const = default;
};

struct Experiment {
  std::string benchmark;
  std::string dataset;    // a recipe's name or a file
  data::Mapping mapping;  // for a file
  std::optional<std::size_t> limit;
  std::uint64_t seed = 1;
  std::uint32_t repeats = 1;
  int concurrency = 16;
  std::vector<models::ModelSpec> models;
  std::vector<benchmarks::Prompt> prompts;
  std::string forced_prompt;
  std::optional<models::ModelSpec> judge;
  benchmarks::BenchmarkSettings settings;
  bool even_subsets = false;  // the quick mode: `limit` is spread evenly over the subsets
  Budget budget;
  double timeout_s = 600;  // for a request's first attempt
  // Stops once every headline figure is known to within this margin. `limit` is then the most to ask.
  std::optional<double> until;
  std::vector<std::string> without;  // parts of a recipe to leave out, by name
  bool keep_order = false;  // the dataset is a sample that was drawn already, as a link's questions are
  std::string fingerprint;  // if set, the dataset's hash must start so

  bool operator==(const Experiment&) const = default;
};

// Checks every field and fills in the defaults, prompt texts included. Errors name `file` and the field.
Result<Experiment> read_experiment(const Json& object, const std::string& file);

// Throws Error.
models::ModelSpec read_judge(const Json& object, const std::string& file);

Json experiment_to_json(const Experiment& experiment);

// The same checks and defaults for an experiment made in code. A prompt with no text is a built-in one.
Result<Experiment> resolve_experiment(const Experiment& draft);

const benchmarks::Benchmark& benchmark_of(const Experiment& experiment);

// A lane is the queue of one model, by its position in the experiment. The judge's lane is the last.
std::size_t lane_count(const Experiment& experiment);
const models::ModelSpec& model_of_lane(const Experiment& experiment, std::size_t lane);

// As it is asked: a local model has no server to choose its settings, so it gets the benchmark's.
models::ModelSpec model_as_asked(const Experiment& experiment, std::size_t lane);

// An endpoint with no blank for a system prompt is tested as it is, unless the user chose a prompt or the
// replies must have a form.
bool leaves_prompt_out(const Experiment& experiment, std::size_t model);

// More where every model is local, so that the engine's batches are full.
int default_concurrency(const std::vector<models::ModelSpec>& models);

// The first real model or judge that has no price, if any.
const models::ModelSpec* unpriced_model(const Experiment& experiment);

}  // namespace demur::run
