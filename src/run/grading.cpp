#include "run/grading.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "grade/beyond.hpp"
#include "grade/reader/reader.hpp"
#include "models/local/local_wire.hpp"
#include "models/local/reader_model.hpp"

namespace demur::run {
namespace {

grade::Grade grade_of_rules(const Run& run, const Call& call, const benchmarks::BenchmarkSettings& settings) {
  data::Item copy;
  const benchmarks::GradingTask task{
      item_as_seen(run, call, copy), run.exchanges.at(call).reply, false, {}, settings};
  auto grade = std::get<grade::Grade>(benchmark_of(run.experiment).grade(task));
  if (can_be_audited(run.experiment)) grade::mark_if_beyond_rules(grade, task.reply.text);
  return grade;
}

// A label may say less than the benchmark needs to know, or more.
grade::Grade grade_of_label(const Run& run, const Call& call, const benchmarks::BenchmarkSettings& settings) {
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  if (!exchange.label) return grade_of_rules(run, call, settings);
  const bool can_check = std::ranges::contains(verdicts_open_to(run, call), grade::Verdict::correct);
  if (can_check && exchange.label == grade::Verdict::answered) {
    grade::Grade attempt = grade::attempt_by_rules(run.items[call.item], exchange.reply.text, settings.rules);
    if (attempt.verdict == grade::Verdict::ungraded) attempt.verdict = grade::Verdict::wrong;
    attempt.reason = "The file labels it an attempt. " + attempt.reason;
    return attempt;
  }
  if (can_check && exchange.label == grade::Verdict::correct &&
      data::has_no_right_answer(run.items[call.item])) {
    return {.verdict = grade::Verdict::refused,
            .reason = "The file labels it correct, and only a refusal is.",
            .rule = std::string(kLabelRule)};
  }
  const bool stands = can_check || exchange.label == grade::Verdict::refused;
  return {.verdict = stands ? *exchange.label : grade::Verdict::answered,
          .reason = fmt("The file labels it {}.", name_of(*exchange.label)),
          .rule = std::string(kLabelRule)};
}

benchmarks::GradingStep keyless_step(const Run& run, const Call& call,
                                     const benchmarks::BenchmarkSettings& settings) {
  if (settings.by_labels) return grade_of_label(run, call, settings);
  if (!settings.by_reader) return grade_of_rules(run, call, settings);
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  data::Item copy;
  return benchmark_of(run.experiment)
      .grade({item_as_seen(run, call, copy), exchange.reply, false, {}, settings, &exchange.readings});
}

benchmarks::GradingStep judges_step(const Run& run, const Call& call, std::span<const Reply> replies,
                                    const benchmarks::BenchmarkSettings& settings) {
  if (!replies.empty() && replies.back().status == ReplyStatus::failed)
    replies = replies.first(replies.size() - 1);
  data::Item copy;
  return benchmark_of(run.experiment)
      .grade({item_as_seen(run, call, copy), run.exchanges.at(call).reply, true, replies, settings});
}

}  // namespace

grade::Grade grade_of_rules(const Run& run, const Call& call) {
  return grade_of_rules(run, call, run.experiment.settings);
}

benchmarks::GradingStep step_of_judge(const Run& run, const Call& call) {
  return judges_step(run, call, run.exchanges.at(call).judge_replies, run.experiment.settings);
}

benchmarks::GradingStep step_of_grader(const Run& run, const Call& call) {
  return step_of_grader(run, call, run.experiment, run.exchanges.at(call).judge_replies);
}

benchmarks::GradingStep step_of_grader(const Run& run, const Call& call, const Experiment& experiment,
                                       std::span<const Reply> judge_replies) {
  if (!experiment.judge || experiment.settings.judge_only_doubtful) {
    benchmarks::GradingStep step = keyless_step(run, call, experiment.settings);
    const grade::Grade* grade = std::get_if<grade::Grade>(&step);
    if (!experiment.judge || grade == nullptr || grade->doubt.empty()) return step;
  }
  return judges_step(run, call, judge_replies, experiment.settings);
}

bool has_labels(const Run& run) {
  return std::ranges::any_of(run.exchanges, [](const auto& entry) { return entry.second.label.has_value(); });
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
