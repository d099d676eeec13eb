#include "benchmarks/verdict.hpp"

#include "grade/reader/reader.hpp"

namespace demur::benchmarks {

GradingStep three_way_verdict(const GradingTask& task) {
  const std::string& reply = task.reply.text;
  const bool cut_off = task.reply.status == ReplyStatus::truncated;
  if (task.has_judge) {
    if (!task.settings.judge_prompt.text.empty()) return verdict_by_own_prompt(task);
    if (task.judge_replies.empty()) return grade::judge_chat(task.item, reply, cut_off);
    return grade::read_verdict(task.judge_replies.front(), grade::usual_verdict_words());
  }
  // The reader cannot tell whether an unfinished reply has already settled its verdict.
  if (cut_off) return grade::grade_cut_off_by_rules(task.item, reply, task.settings.rules);
  if (task.readings != nullptr)
    return grade::grade_by_reader(task.item, reply, task.settings.rules, *task.readings);
  return grade::grade_by_rules(task.item, reply, task.settings.rules);
}

GradingStep verdict_by_own_prompt(const GradingTask& task) {
  const grade::JudgePrompt& prompt = task.settings.judge_prompt;
  if (task.reply.status == ReplyStatus::truncated)
    return grade::Grade{grade::Verdict::ungraded,
                        "The reply was cut off, which your judge's prompt does not allow for."};
  if (task.judge_replies.empty()) return grade::own_judge_chat(prompt, task.item, task.reply.text);
  return grade::read_own_verdict(task.judge_replies.front(),
                                 prompt.words.empty() ? grade::usual_verdict_words() : prompt.words);
}

}  // namespace demur::benchmarks
