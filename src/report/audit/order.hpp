// A run's grades in the order in which to check them, and what the checks so far say of its grader.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/json_fwd.hpp"
#include "report/finding.hpp"
#include "run/run.hpp"

namespace demur::report {

// Each round has its doubtful grades first, then a few sure ones, without which nothing is learnt of the
// rest.
inline constexpr std::size_t kAuditRound = 50;
inline constexpr std::size_t kSureInRound = 10;

struct AuditCase {
  run::Call call;
  grade::Verdict by_rules = grade::Verdict::ungraded;
  grade::Verdict by_judge = grade::Verdict::ungraded;   // also where no judge was asked
  grade::Verdict by_reader = grade::Verdict::ungraded;  // likewise
  std::string doubt;  // the rules' or the reader's own, or that the rules and the judge differ
};

// The rules' grade of each reply, which never changes and is slow to work out for a whole run.
using RulesGrades = std::unordered_map<run::Call, grade::Grade, run::CallHash>;

// Every graded reply that the figures use. Within each kind, the order is random by the run's seed.
std::vector<AuditCase> audit_order(const run::Run& run, RulesGrades& known);

// "38 of 500 grades are doubtful."
std::string describe_doubts(const std::vector<AuditCase>& cases);

// The agreement between rules, judge and user. `figures` gets the numbers.
Finding audit_finding(const run::Run& run, const std::vector<AuditCase>& cases, Json& figures);

}  // namespace demur::report
