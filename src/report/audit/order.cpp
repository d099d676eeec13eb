#include "report/audit/order.hpp"

#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "base/text.hpp"
#include "run/grading.hpp"
#include "run/operations/audit.hpp"

namespace demur::report {
namespace {

// A forced guess counts only while one of its first passes is a refusal.
bool is_in_use(const run::Run& run, run::Call call) {
  if (call.prompt != run::Call::kForced) return true;
  for (call.prompt = 0; call.prompt < run.experiment.prompts.size(); ++call.prompt)
    if (benchmarks::was_refused(run::find_exchange(run, call))) return true;
  return false;
}

AuditCase case_of(const run::Run& run, const run::Call& call, const grade::Grade& by_rules) {
  AuditCase found{.call = call, .by_rules = by_rules.verdict, .doubt = by_rules.doubt};
  if (const benchmarks::Exchange& exchange = run.exchanges.at(call); exchange.judge_replies.empty()) {
    if (const auto& own = benchmarks::graders_grade(exchange); own && run.experiment.settings.by_reader) {
      found.by_reader = own->verdict;
      found.doubt = own->doubt;
    }
    return found;
  }
  const benchmarks::GradingStep step = run::step_of_judge(run, call);
  const grade::Grade* by_judge = std::get_if<grade::Grade>(&step);
  if (by_judge == nullptr) return found;
  found.by_judge = by_judge->verdict;
  if (found.by_judge == found.by_rules) return found;
  // An attempt that only one of them could check is no disagreement.
  const auto either_is = [&](grade::Verdict verdict) {
    return found.by_rules == verdict || found.by_judge == verdict;
  };
  if (either_is(grade::Verdict::answered) && !either_is(grade::Verdict::refused) &&
      !either_is(grade::Verdict::ungraded))
    return found;
  found.doubt =
      fmt("The rules say {}, and the judge says {}.", name_of(found.by_rules), name_of(found.by_judge));
  return found;
}

}  // namespace

std::vector<AuditCase> audit_order(const run::Run& run, RulesGrades& known) {
  std::multimap<std::uint64_t, AuditCase> doubtful, sure;  // by a draw that is each reply's own
  for (const auto& [call, exchange] : run.exchanges) {
    if (!exchange.grade || !(exchange.set_aside || is_in_use(run, call))) continue;
    if (!known.contains(call)) known[call] = run::grade_of_rules(run, call);
    AuditCase found = case_of(run, call, known[call]);
    auto& kind = found.doubt.empty() ? sure : doubtful;
    kind.emplace(Random{derive_seed(run.experiment.seed, run::audit_id(call))}.next(), std::move(found));
  }
  std::vector<AuditCase> cases;
  cases.reserve(doubtful.size() + sure.size());
  while (!doubtful.empty() || !sure.empty()) {
    const bool wants_doubtful = cases.size() % kAuditRound < kAuditRound - kSureInRound;
    auto& kind = sure.empty() || (wants_doubtful && !doubtful.empty()) ? doubtful : sure;
    cases.push_back(std::move(kind.extract(kind.begin()).mapped()));
  }
  return cases;
}

std::string describe_doubts(const std::vector<AuditCase>& cases) {
  if (cases.empty()) return "No reply has a grade yet.";
  const std::int64_t count =
      std::ranges::count_if(cases, [](const AuditCase& one) { return !one.doubt.empty(); });
  return fmt("{} of {} {} doubtful.", count == 0 ? "None" : with_commas(count),
             counted(std::ssize(cases), "grade"), count <= 1 ? "is" : "are");
}

}  // namespace demur::report
