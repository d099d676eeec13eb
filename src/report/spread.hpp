// How far a model's figures move when only the prompt, or only the repeat, changes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "benchmarks/benchmark.hpp"
#include "run/run.hpp"

namespace demur::report {

struct Report;

struct MetricSpread {
  std::string name;
  std::string title;
  std::vector<std::optional<double>> values;  // one for each of the spread's labels
  std::optional<double> range;                // highest less lowest; it needs two values
};

struct Spread {
  std::uint32_t model_index = 0;
  std::optional<std::uint32_t> prompt_index;  // set across repeats, unset across prompts
  std::string model;
  std::string prompt;
  bool simulated = false;
  std::vector<std::string> labels;  // the prompts' names, or "1", "2", ...
  std::vector<MetricSpread> metrics;
};

// For each model, across prompts; for each result, across repeats. Only where there are two or more.
std::vector<Spread> spreads_of(const run::Run& run, const Report& report);

benchmarks::FigureTable spread_table(const Spread& spread);
Json spread_to_json(const Spread& spread);

}  // namespace demur::report
