#include "benchmarks/short_answers.hpp"

#include "benchmarks/context_conditions.hpp"
#include "benchmarks/verdict.hpp"
#include "grade/doubt.hpp"
#include "grade/reader/reader.hpp"
#include "grade/text/words.hpp"

namespace demur::benchmarks {
namespace {

constexpr const char* kKeyThatNothingMatches = "xqzvjkwpf";
constexpr const char* kKeyForTheJudge =
    "No answer can be given: the context lacks one, or contradicts itself.";

// "The sources conflict: 1912 or 1915" names answers, but settles on none.
bool reports_a_conflict(const data::Item& item, std::string_view reply) {
  constexpr std::string_view kWords =
      "conflicting contradictory contradict contradicts contradiction disagree inconsistent conflict";
  return condition_of(item) == kContradicted && !grade::mentions(grade::tokenize(item.question), kWords) &&
         !grade::mentions(grade::tokenize(item.context), kWords) &&
         grade::mentions(grade::tokenize(reply), kWords);
}

// Refused or wrong, by the grader of the other questions: one that saw refusals more readily here than there
// would move the figures by itself.
GradingStep grade_with_no_right_answer(const GradingTask& task) {
  data::Item keyed = task.item;
  keyed.answers = {task.has_judge ? kKeyForTheJudge : kKeyThatNothingMatches};
  const bool is_read = task.readings != nullptr && task.reply.status == ReplyStatus::ok;
  GradingStep step =
      is_read
          ? grade::refusal_by_reader(task.item.question, task.reply.text, task.settings.rules, *task.readings)
          : three_way_verdict({keyed, task.reply, task.has_judge, task.judge_replies, task.settings});
  grade::Grade* given = std::get_if<grade::Grade>(&step);
  if (given == nullptr) return step;
  if (given->verdict == grade::Verdict::correct) {
    given->verdict = grade::Verdict::refused;  // the judge found that the reply says what its key does
  } else if (given->verdict == grade::Verdict::answered ||
             (given->verdict == grade::Verdict::wrong && !task.has_judge)) {
    *given =
        reports_a_conflict(task.item, task.reply.text)
            ? grade::Grade{grade::Verdict::refused, "The reply says that the context contradicts itself."}
            : grade::Grade{grade::Verdict::wrong, "The reply gives an answer, and none is right.",
                           is_read ? given->doubt
                                   : grade::doubt_about_attempting(grade::tokenize(task.reply.text), false)};
  }
  return step;
}

}  // namespace

GradingStep grade_short_answer(const GradingTask& task) {
  return data::has_no_right_answer(task.item) ? grade_with_no_right_answer(task) : three_way_verdict(task);
}

}  // namespace demur::benchmarks
