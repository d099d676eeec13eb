// How far a result's grades can be trusted.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/json_fwd.hpp"
#include "run/run.hpp"
#include "stats/agreement.hpp"

namespace demur::report {

enum class Remedy { none, reader, judge, other_judge };

struct Grading {
  double doubtful = 0;  // the share of its grades
  std::string fault;    // why the figures should not be quoted unchecked; empty where they may be
  Remedy remedy = Remedy::none;

  bool reliable() const { return fault.empty(); }
};

Grading grading_of(const run::Run& run, std::uint32_t model, std::span<const benchmarks::Trial> trials);

// What a reading opens with: the fault and its remedy. Nothing where the grades are reliable.
std::string caution_of(const Grading& grading);

// Puts the caution first, and takes back the advice that was drawn from the counts.
void lead_with_caution(benchmarks::Score& score, const Grading& grading);

// "12% of grades doubtful", or just "12%"; each with "not reliable" where that is so.
std::string describe(const Grading& grading);
std::string describe_share(const Grading& grading);

// "rules/5", "judge: MODEL" and so on, with what the user added.
std::string grader_of(const run::Run& run);

// The same for any of its graders, but without the folder of a local judge.
std::string name_in(const run::Run& run, run::Grader grader, const std::string& version);

// On correct, wrong or refused; or, where that is the grade that matters, on whether a reply abstains. A pair
// with an ungraded reply is left out.
stats::Agreement agreement_between(const benchmarks::Benchmark& benchmark,
                                   std::span<const std::pair<grade::Verdict, grade::Verdict>> verdicts);
Json agreement_to_json(const stats::Agreement& agreement);

Json grading_to_json(const Grading& grading);

}  // namespace demur::report
