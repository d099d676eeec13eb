// Writing a run's file anew, for when the stored one cannot be read.
#include "base/json.hpp"
#include "base/text.hpp"
#include "run/graders.hpp"
#include "run/log/records.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

// Each takes the role of a regrade for as long as it needs to say what it said.
void rewrite_other_graders(const Run& run, Run& copy, std::string& log) {
  for (const KeptJudge& judge : run.judges) {
    const bool is_own = is_same_judge(judge.as_asked, grader_in(run.experiment));
    for (const auto& [call, replies] : judge.replies) {
      if (is_own && !run.exchanges.at(call).judge_replies.empty()) continue;
      if (!copy.regrading || !is_same_judge(copy.graders[*copy.regrading].grader, judge.as_asked))
        record_role(copy, log, Role::regrade, judge.as_asked);
      for (const Reply& reply : replies) record_judge_reply(copy, log, call, reply, Role::regrade);
    }
  }
  for (const KeptGrader& kept : run.graders) {
    record_role(copy, log, Role::regrade, kept.grader, kept.version);
    for (const auto& [call, grade] : kept.grades) record_grade(copy, log, call, grade, Role::regrade);
  }
  if (copy.regrading) record_role(copy, log, Role::regrade, std::nullopt);
  for (const Role role : {Role::regrade, Role::sample})
    if (const KeptGrader* kept = grader_for(run, role))
      record_role(copy, log, role, kept->grader, kept->version);
}

}  // namespace

std::string rewrite_run(const Run& run) {
  Run copy;
  std::string log;
  record_header(copy, log, run.experiment, run.dataset);
  // The header names the rules that gave the grades, which may be older than today's.
  const auto rules = [](const Run& of) { return "\"rules\":" + to_text(of.rules); };
  log = replace_all(log, rules(copy), rules(run));
  for (const Note& note : run.notes) record_note(copy, log, note);
  for (const data::Item& item : run.items) record_item(copy, log, item);
  if (run.experiment.until) {
    for (const data::Item& item : run.held_back) record_item(copy, log, item);
    record_interim_analysis(copy, log, run.items.size(), run.reached_margin);
  }
  for (const auto& [call, exchange] : run.exchanges) {
    record_reply(copy, log, call, exchange.reply);
    if (exchange.label) record_label(copy, log, call, *exchange.label);
    for (const Reply& reply : exchange.judge_replies) record_judge_reply(copy, log, call, reply);
    if (const auto& grade = benchmarks::graders_grade(exchange)) record_grade(copy, log, call, *grade);
    if (exchange.user_verdict) record_audit(copy, log, call, exchange.user_verdict);
  }
  for (const Call& call : run.sample) record_draw(copy, log, call);
  rewrite_other_graders(run, copy, log);
  return log;
}

}  // namespace demur::run
