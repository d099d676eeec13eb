// What a plan takes to be true of the models and the data: assumed, or measured in a pilot run.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/planning.hpp"
#include "run/run.hpp"

namespace demur::report {

struct Projection {
  const benchmarks::Benchmark* benchmark = nullptr;
  benchmarks::DataShape data;
  std::vector<benchmarks::ExpectedResult> results;  // never empty; the plan suits the widest
  std::string basis;                                // where they come from, in a sentence
  bool simulated = false;
  std::vector<std::string> warnings;
  std::size_t asked = 0;              // the pilot's questions
  std::optional<double> unexplained;  // as in Corrected; the largest that the pilot's checks measured
};

// None where the benchmark has no planner.
std::span<const benchmarks::Assumption> assumptions_of(const benchmarks::Benchmark& benchmark);

// These two fail where the benchmark or the data leave nothing to plan for.
Result<Projection> assumed_projection(const benchmarks::Benchmark& benchmark, benchmarks::DataShape data,
                                      bool even_subsets, const benchmarks::Assumptions& assumed);
Result<Projection> pilot_projection(const run::Run& pilot);

}  // namespace demur::report
