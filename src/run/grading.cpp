#include "run/grading.hpp"

namespace demur::run {

grade::Grade grade_of_rules(const Run& run, const Call& call) {
  const benchmarks::GradingTask task{
      run.items[call.item], run.exchanges.at(call).reply, false, {}, run.experiment.settings};
  return std::get<grade::Grade>(benchmark_of(run.experiment).grade(task));
}

benchmarks::GradingStep step_of_judge(const Run& run, const Call& call) {
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  std::span<const Reply> replies = exchange.judge_replies;
  if (!replies.empty() && replies.back().status == ReplyStatus::failed)
    replies = replies.first(replies.size() - 1);
  return benchmark_of(run.experiment)
      .grade({run.items[call.item], exchange.reply, true, replies, run.experiment.settings});
}

benchmarks::GradingStep step_of_grader(const Run& run, const Call& call) {
  const Experiment& experiment = run.experiment;
  if (!experiment.judge || experiment.settings.judge_only_doubtful) {
    grade::Grade grade = grade_of_rules(run, call);
    if (!experiment.judge || grade.doubt.empty()) return grade;
  }
  return step_of_judge(run, call);
}

bool can_be_audited(const Experiment& experiment) { return benchmark_of(experiment).grader.empty(); }

std::vector<grade::Verdict> verdicts_open_to(const Run& run, const Call& call) {
  const bool by_judge = !run.exchanges.at(call).judge_replies.empty();
  const auto can_check_answer = benchmark_of(run.experiment).can_check_answer;
  if (can_check_answer != nullptr && !can_check_answer(run.items[call.item], by_judge))
    return {grade::Verdict::answered, grade::Verdict::refused};
  return {grade::Verdict::correct, grade::Verdict::wrong, grade::Verdict::refused};
}

bool is_corrected(const benchmarks::Exchange& exchange) {
  return exchange.user_verdict &&
         (!exchange.set_aside || exchange.set_aside->verdict != exchange.grade->verdict);
}

}  // namespace demur::run
