// The random sample of a run's replies, and the verdicts of whoever has checked it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "run/run.hpp"

namespace demur::run {

inline constexpr std::size_t kUsualChecks = 100;

// Replies that a checker passes over may be the hard ones, so a sample with more of them is no longer random.
inline constexpr double kMostPassedOver = 0.1;

// One model under one prompt.
struct ResultKey {
  std::uint32_t model = 0;
  std::uint32_t prompt = 0;
};

std::vector<ResultKey> results_of(const Experiment& experiment);

// Of the grader in use. Null where it gave no verdict, and such a reply is neither drawn nor corrected.
const grade::Grade* graders_verdict(const Run& run, const Call& call);

// The result's replies that have been drawn, in the order of drawing.
std::vector<Call> sample_of(const Run& run, ResultKey result);

// The replies that would bring each of these results' samples up to `size`. The order is set by the run's
// seed, and no verdict plays a part in it.
std::vector<Call> next_draws(const Run& run, std::span<const ResultKey> results, std::size_t size);

// The sample as it would be with `size` replies of every result.
std::vector<Call> whole_sample(const Run& run, std::size_t size);

// Null where there is none, or where it is the grader in use, which cannot check itself.
const KeptGrader* checker_of(const Run& run);

// The user's verdict, or else that of `checker`, which may be null. None until one of them has given one.
std::optional<grade::Verdict> checked_verdict(const Run& run, const KeptGrader* checker, const Call& call);

// Whether the sample's checker takes this first reply for a refusal that needs a guess.
bool is_refusal_by_check(const Run& run, const Call& call);

}  // namespace demur::run
