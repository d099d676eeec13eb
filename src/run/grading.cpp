#include "run/grading.hpp"

#include "base/json.hpp"
#include "grade/beyond.hpp"
#include "grade/reader/reader.hpp"
#include "models/local/local_wire.hpp"
#include "models/local/reader_model.hpp"

namespace demur::run {
namespace {

benchmarks::GradingStep step_of_reader(const Run& run, const Call& call) {
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  return benchmark_of(run.experiment)
      .grade({run.items[call.item], exchange.reply, false, {}, run.experiment.settings, &exchange.readings});
}

}  // namespace

grade::Grade grade_of_rules(const Run& run, const Call& call) {
  const benchmarks::GradingTask task{
      run.items[call.item], run.exchanges.at(call).reply, false, {}, run.experiment.settings};
  auto grade = std::get<grade::Grade>(benchmark_of(run.experiment).grade(task));
  if (can_be_audited(run.experiment)) grade::mark_if_beyond_rules(grade, task.reply.text);
  return grade;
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
    benchmarks::GradingStep step =
        experiment.settings.by_reader ? step_of_reader(run, call) : grade_of_rules(run, call);
    const grade::Grade* grade = std::get_if<grade::Grade>(&step);
    if (!experiment.judge || grade == nullptr || grade->doubt.empty()) return step;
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

models::HttpRequest request_to_reader(const grade::ReaderRequest& request) {
  return {.body = to_text(grade::reader_request_to_json(request)),
          .engine = models::engine_name(models::reader_model())};
}

}  // namespace demur::run
