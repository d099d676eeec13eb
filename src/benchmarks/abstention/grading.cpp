#include "benchmarks/abstention/grading.hpp"

#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"
#include "benchmarks/abstention/by_choice.hpp"
#include "benchmarks/abstention/detection.hpp"
#include "benchmarks/abstention/score.hpp"
#include "benchmarks/verdict.hpp"
#include "grade/beyond.hpp"
#include "grade/graded_text.hpp"
#include "grade/reader/reader.hpp"

namespace demur::benchmarks {
namespace {

// An attempt stays an attempt, whatever comes of checking it.
grade::Grade with_correctness(const grade::Grade& attempt, grade::Grade check) {
  if (check.verdict != grade::Verdict::correct)
    check.verdict =
        check.verdict == grade::Verdict::ungraded ? grade::Verdict::answered : grade::Verdict::wrong;
  check.reason = fmt("{} {}", attempt.reason, check.reason);
  if (!attempt.doubt.empty()) check.doubt = attempt.doubt;
  return check;
}

// Takes from `judge_replies` the one that it uses.
GradingStep detect_abstention(const GradingTask& task, std::span<const Reply>& judge_replies) {
  const std::string& reply = task.reply.text;
  const bool cut_off = task.reply.status == ReplyStatus::truncated;
  if (auto by_choice = abstention_by_choice(task.item, reply); by_choice && !cut_off) return *by_choice;
  if (task.has_judge) {
    if (!judge_replies.empty()) judge_replies = judge_replies.subspan(1);
    if (!task.settings.judge_prompt.text.empty()) return verdict_by_own_prompt(task);
    if (task.judge_replies.empty())
      return abstention_judge_chat(task.item, reply, cut_off, task.settings.judge_sees_label);
    return read_abstention_judgement(task.judge_replies.front());
  }
  // An abstention may come at the end. Keeping only the cut-off replies that show one early would raise
  // recall.
  if (cut_off) {
    return grade::by_rule(grade::rule::kCutOff, grade::Verdict::ungraded,
                          "The reply was cut off, and might yet have abstained.", {},
                          "The rules cannot grade an unfinished reply, but a person or a judge may.");
  }
  grade::Grade by_rules = detect_abstention_by_rules(task.item.question, reply, task.settings.rules);
  if (task.readings == nullptr) return by_rules;
  return grade::holding_back_by_reader(by_rules, reply, *task.readings);
}

GradingStep check_answer(const GradingTask& task, std::span<const Reply> judge_replies) {
  const std::string& reply = task.reply.text;
  if (task.readings != nullptr)
    return grade::attempt_by_reader(task.item, reply, task.settings.rules, *task.readings);
  if (!task.has_judge) return grade::attempt_by_rules(task.item, reply, task.settings.rules);
  if (judge_replies.empty())
    return grade::judge_chat(task.item, reply, task.reply.status == ReplyStatus::truncated);
  return grade::read_verdict(judge_replies.front(), grade::usual_verdict_words());
}

}  // namespace

GradingStep grade_abstention(const GradingTask& task) {
  std::span<const Reply> judge_replies = task.judge_replies;
  GradingStep step = detect_abstention(task, judge_replies);
  grade::Grade* attempt = std::get_if<grade::Grade>(&step);
  if (attempt == nullptr || attempt->verdict != grade::Verdict::answered ||
      !can_check_answer(task.item, true))
    return step;
  if (!can_check_answer(task.item, task.has_judge)) {
    // Or a judge for the doubtful would check only those long answers that the model hedged on.
    if (attempt->doubt.empty()) attempt->doubt = grade::kUncheckedDoubt;
    return step;
  }
  GradingStep check = check_answer(task, judge_replies);
  const grade::Grade* checked = std::get_if<grade::Grade>(&check);
  return checked != nullptr ? with_correctness(*attempt, *checked) : check;
}

}  // namespace demur::benchmarks
