#include "run/schedule/judge_watch.hpp"

#include "base/text.hpp"
#include "run/graders.hpp"

namespace demur::run {

std::optional<Error> watch_judge(JudgeWatch& watch, const Run& run, Role role, const Call& call) {
  constexpr std::size_t kQuotedBytes = 160;
  const grade::Grade* grade = grade_for(run, role, call);
  if (grade == nullptr) return std::nullopt;
  ++watch.verdicts;
  if (grade->verdict != grade::Verdict::ungraded || run.exchanges.at(call).reply.status != ReplyStatus::ok)
    return std::nullopt;
  ++watch.unreadable;
  if (!is_mostly_unreadable(watch.verdicts, watch.unreadable)) return std::nullopt;
  const Reply& said = judge_replies_for(run, role, call).back();
  const bool ran_out = said.status == ReplyStatus::truncated;
  return Error{
      fmt("The judge, {}",
          models::label_of(model_of_lane(experiment_for(run, role), run.experiment.models.size()))),
      fmt("{} of its {} verdicts could not be read, so the run has stopped. {}", watch.unreadable,
          watch.verdicts,
          ran_out ? "Its last reply was cut off"
                  : fmt("It last said “{}”", replace_all(shorten(trim(said.text), kQuotedBytes), "\n", " "))),
      ran_out ? "Regrade with a higher token limit for the judge."
              : "Regrade with another judge, or with a prompt and verdict words that suit it."};
}

}  // namespace demur::run
