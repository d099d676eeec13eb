// What a benchmark must say for the size of a run to be planned. It works out the interval that a number of
// questions would give by its scorer's own formulas, on the counts that one would expect.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "benchmarks/data_shape.hpp"

namespace demur::benchmarks {

// Something that a plan assumes of a model, and that the user may set.
struct Assumption {
  std::string_view name;  // of the command's option, without its dashes
  std::string_view title;
  std::string_view help;
  double usual = 0;  // a middling value, which asks for about as many questions as a usual model needs
  bool is_rate = true;

  double least() const { return is_rate ? 0.01 : -0.95; }
  double most() const { return is_rate ? 0.99 : 0.95; }
};

// By name. One that is left out has its usual value.
using Assumptions = std::map<std::string_view, double>;

inline double value_of(const Assumption& assumption, const Assumptions& assumed) {
  const auto found = assumed.find(assumption.name);
  return found == assumed.end() ? assumption.usual : found->second;
}

// The headline figure of one model under one prompt, as a run of some size can be expected to give it.
struct ExpectedResult {
  // Past the dataset's size, it assumes more questions of the same kind.
  std::function<stats::Estimate(double questions)> at;
  // From assumptions, a further one, such as "with errors that do not clump in families". From a pilot, a
  // warning. It may be empty.
  std::string caveat;
};

// One result of a pilot run, with a headline figure.
struct PilotResult {
  std::string name;  // its model and prompt
  std::span<const Trial> trials;
  const Score& score;
  std::uint32_t repeats = 1;

  // Those that were asked, whether or not they could be scored.
  double questions() const { return static_cast<double>(score.n + score.excluded.total()) / repeats; }
};

struct Planning {
  std::span<const Assumption> assumptions;
  // Fails where the data leave nothing to plan for.
  Result<ExpectedResult> (*assume)(const DataShape& data, bool even_subsets, const Assumptions& assumed);
  ExpectedResult (*measure)(const DataShape& data, bool even_subsets, const PilotResult& pilot);
};

}  // namespace demur::benchmarks
