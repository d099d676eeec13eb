#include "run/schedule/judge_watch.hpp"

#include "base/text.hpp"

namespace demur::run {

std::optional<Error> watch_judge(JudgeWatch& watch, const Run& run, const Call& call) {
  constexpr std::int64_t kLeastVerdicts = 10;
  constexpr std::size_t kQuotedBytes = 160;
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  if (!exchange.grade) return std::nullopt;
  ++watch.verdicts;
  if (!benchmarks::has_unreadable_verdict(exchange)) return std::nullopt;
  ++watch.unreadable;
  if (watch.verdicts < kLeastVerdicts || 2 * watch.unreadable <= watch.verdicts) return std::nullopt;
  const Reply& said = exchange.judge_replies.back();
  const bool ran_out = said.status == ReplyStatus::truncated;
  return Error{
      fmt("The judge, {}", models::label_of(model_of_lane(run.experiment, run.experiment.models.size()))),
      fmt("{} of its {} verdicts could not be read, so the run has stopped. {}", watch.unreadable,
          watch.verdicts,
          ran_out ? "Its last reply was cut off"
                  : fmt("It last said “{}”", replace_all(shorten(trim(said.text), kQuotedBytes), "\n", " "))),
      ran_out ? "Regrade with a higher token limit for the judge."
              : "Regrade with another judge, or with a prompt and verdict words that suit it."};
}

}  // namespace demur::run
