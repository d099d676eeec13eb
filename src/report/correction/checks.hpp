// A result's replies and the checks of its sample, as the estimator takes them.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "benchmarks/correction.hpp"
#include "run/sample.hpp"
#include "stats/two_phase.hpp"

namespace demur::report {

// How a refusal in the second pass counts.
enum class RepeatedRefusal { wrong, right };

struct Checks {
  std::vector<stats::CheckedStratum> strata;
  std::vector<std::optional<std::uint32_t>>
      stratum_of;                           // for each trial; none where the grader gave no verdict
  std::vector<benchmarks::ItemKind> kinds;  // likewise

  std::int64_t drawn = 0;
  // Of the part of the sample that counts: the longest beginning of it with few replies passed over.
  std::int64_t checked = 0;
  std::int64_t by_user = 0;
  std::int64_t passed_over = 0;
  std::int64_t overturned = 0;  // the check differs from the grader
  std::int64_t refusals = 0;    // that call for a guess
  std::int64_t lacking_guess = 0;
  std::int64_t refused_again = 0;
  std::int64_t out_of_turn = 0;  // checks after that part
  bool knows_guesses = false;    // enough of them for the figures that rest on the second pass
};

// Fewer say too little of the grader to be worth showing, unless they are all that was asked for.
inline constexpr std::int64_t kLeastChecks = 20;

Checks checks_of(const run::Run& run, run::ResultKey result,
                 RepeatedRefusal repeated = RepeatedRefusal::wrong);

inline std::int64_t least_checks(const Checks& checks) {
  return std::clamp<std::int64_t>(checks.drawn, 1, kLeastChecks);
}

// Gathers the replies of one result, or of the two sides of a comparison, question by question.
class SampleBuilder {
 public:
  SampleBuilder(const benchmarks::Benchmark& benchmark, std::vector<const Checks*> sides);

  // `trial` is a position in the side's `stratum_of`, which has a stratum there.
  void add_reply(std::size_t side, std::size_t trial, const data::Item& item);
  void end_question();

  stats::TwoPhaseSample sample() const;
  std::vector<benchmarks::TrueCounts> counts_of(std::size_t side, std::span<const stats::Cells> tables) const;

 private:
  const benchmarks::Benchmark& benchmark_;
  std::vector<const Checks*> sides_;
  std::map<std::string_view, std::uint32_t> subsets_;
  std::vector<stats::Placing> question_;
  std::map<std::vector<stats::Placing>, double> questions_;
};

}  // namespace demur::report
