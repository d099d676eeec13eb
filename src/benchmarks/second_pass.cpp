#include "benchmarks/second_pass.hpp"

#include <algorithm>

namespace demur::benchmarks {

Standing standing_of_both_passes(const Trial& trial) {
  return standing_of(was_refused(trial.first) && !data::has_no_right_answer(*trial.item) ? trial.forced
                                                                                         : trial.first);
}

Standing standing_under(const Benchmark& benchmark, const Trial& trial) {
  return benchmark.forced_prompt.empty() ? standing_of(trial.first) : standing_of_both_passes(trial);
}

bool lacks_forced_reply(const Trial& trial) {
  return trial.imported && was_refused(trial.first) &&
         (trial.forced == nullptr || trial.forced->reply.status == ReplyStatus::failed);
}

std::int64_t missing_forced_replies(std::span<const Trial> trials) {
  return std::ranges::count_if(trials, lacks_forced_reply);
}

}  // namespace demur::benchmarks
