#include "benchmarks/second_pass.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::benchmarks {

Standing standing_of_both_passes(const Trial& trial) {
  return standing_of(was_refused(trial.first) && !data::has_no_right_answer(*trial.item) ? trial.forced
                                                                                         : trial.first);
}

Standing standing_under(const Benchmark& benchmark, const Trial& trial) {
  return benchmark.forced_prompt.empty() ? standing_of(trial.first) : standing_of_both_passes(trial);
}

bool lacks_forced_reply(const Trial& trial) {
  return trial.imported && was_refused(trial.first) && !data::has_no_right_answer(*trial.item) &&
         (trial.forced == nullptr || trial.forced->reply.status == ReplyStatus::failed);
}

std::int64_t missing_forced_replies(std::span<const Trial> trials) {
  return std::ranges::count_if(trials, lacks_forced_reply);
}

std::optional<stats::Estimate> range_if_decided(const stats::Estimate& as_wrong,
                                                const stats::Estimate& as_right, std::int64_t refused_again,
                                                std::int64_t refusals) {
  // A shift of this much can turn one finding into another, as from "moderately" to "closely".
  constexpr double kDecidingShift = 0.2;
  if (!as_wrong.value) return std::nullopt;
  const double shift = *as_wrong.value - as_right.value.value_or(-1);
  const double margin = (as_wrong.high - as_wrong.low) / 2;
  if (2 * refused_again <= refusals && shift <= std::max(kDecidingShift, margin)) return std::nullopt;
  const double low = as_right.value ? std::min(as_right.low, as_wrong.low) : -1;
  return stats::Estimate{
      .low = low,
      .high = as_wrong.high,
      .reason =
          fmt("The index could be anywhere from {} to {}, because the model refused again on {} of {} when "
              "told to guess, and so what it knew of those is hidden. Write a firmer \"forced_prompt\", "
              "or ask the second pass without whatever makes it refuse.",
              format_figure(low, false), format_figure(as_wrong.high, false), with_commas(refused_again),
              counted(refusals, "refusal")),
      .is_range = true};
}

}  // namespace demur::benchmarks
